// What the commands that need no cluster build on: the driver, the contract of a kind, and the rules that they must share
// with a real run so as not to disagree with it. The controller imports `index.ts` alone.
export type { TaskRequest } from './agent/contract.ts';
export { accountOf } from './agent/placement.ts';
export { isInside, isWork, nodesAt, outboundOf, plainName } from './graph/edges.ts';
export { type Vertex, graphOf, neededFor, targetsOf } from './kinds/dag-graph.ts';
export { clusterKinds } from './kinds/index.ts';
export { type Backend, InMemoryDriver } from './lifecycle/in-memory-driver.ts';
export { defaultRepositoryAnnotation } from './lifecycle/repository.ts';
export type { PartialEvaluation, Settings } from './lifecycle/run.ts';
export { executorAccount } from './pod/executor-containers.ts';
export { factsOf } from './pod/facts.ts';
export { podSettings, toleratesVirtualNodes } from './pod/pod-settings.ts';
export { stoppingOutcome } from './kinds/stopping.ts';
export type { Sources } from './requests/applied.ts';
export { applyRequest, digestOfChoice } from './requests/apply.ts';
export { withFieldsRestored } from './requests/dropped-fields.ts';
export { type Context, type Kind, type KindTable, type Work, siteFields } from './rules/contract.ts';
export { failureOf } from './rules/failure.ts';
export type { ConfigMapNeed, Effect } from './runtime/effects.ts';
export type { Outcome } from './runtime/node-store.ts';
export { type Process, Signal } from './runtime/scheduler.ts';
export { expandItems, isLoop, itemVariables } from './scope/items.ts';
export { completeOutputs } from './scope/outputs.ts';
export { readsResultOf } from './scope/result-readers.ts';
