// Every decision about a workflow. Observations and the time go in; a status, effects and a time to wake come out.
//
// - It does no I/O and reads no clock, so the controller, the simulator and `tiphys plan` run the same code.
// - An engine can be dropped at any moment, and a new one built from the stored workflow goes on with the same result.
// - docs/architecture.md gives its layers.
export * from './agent/index.ts';
export { repositoriesConfigMap, repositoryIn } from './lifecycle/repository.ts';
export * from './pod/index.ts';
export * from './restrictions/index.ts';
export * from './resubmit.ts';
export * from './step-error.ts';
export * from './telemetry/index.ts';
export { abandon } from './lifecycle/abandon.ts';
export { expiryOf } from './lifecycle/expiry.ts';
export { beyondRetention } from './lifecycle/retention.ts';
export { withChunks } from './graph/whole.ts';
export * from './graph/history.ts';
export type { Applied, Sources } from './requests/applied.ts';
export { applyRequest } from './requests/apply.ts';
export { withFieldsCopied, withFieldsRestored } from './requests/dropped-fields.ts';
export { intervene, needsAllSteps, type Intervention } from './requests/intervene.ts';
export { readSelectedChunks } from './requests/selected-chunks.ts';
export { readTemplates } from './requests/todays-templates.ts';
export type * from './runtime/effects.ts';
export { isLaterAttempt } from './runtime/run-number.ts';
export type { Chunking } from './runtime/view.ts';
export type { Settings } from './lifecycle/run.ts';
export * from './lifecycle/workflow-run.ts';
export { LiveSteps } from './runtime/live-steps.ts';
export { LockTable } from './sharing/lock-table.ts';
export { databaseKey, heldLocks, limitSource, parseLimit } from './sharing/locks.ts';
export type { Rank } from './sharing/rank.ts';
export { Throttle } from './sharing/throttle.ts';
export { combinedUsage, type Grant, type Usage, type Use } from './sharing/usage.ts';
export * from './cron/index.ts';
export * from './notifications/index.ts';
export * from './artifact-gc/index.ts';
export * from './warm/index.ts';
export { attemptOfPod } from './runtime/run-number.ts';
