// Runs a workflow on this machine. The engine is the controller's; this package stands in for the kubelet, the executor and the agent.
//
// - `machine.ts` runs pods and HTTP tasks, and `local-run.ts` answers the engine's other effects.
// - It writes only in its own folder, and to no artifact store. What it cannot do faithfully it refuses by name.
// - When a run has returned, none of its processes is left.
export { ArtifactStore } from './artifact-store.ts';
export { Folders, replaceFile } from './folders.ts';
export { LocalRun, type LocalRunOptions } from './local-run.ts';
export { Machine, type LogLine } from './machine.ts';
export { Mocks } from './mocks.ts';
export { aloneWith } from './only.ts';
export { checkBeforeRun } from './preflight.ts';
export { retriedWorkflow } from './retry.ts';
export { openRuntime, type RuntimeName } from './runtimes/index.ts';
export type { Runtime } from './runtimes/contract.ts';
export type { Sources } from './sources.ts';
