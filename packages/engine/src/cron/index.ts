// What a CronWorkflow must do now. A workflow's name follows from its slot, so deciding twice cannot start a slot twice.
export { isSubmittedFromCron, workflowFromCron } from './child.ts';
export * from './decide.ts';
export { progressAnnotation } from './started.ts';
export { type Progress as CronProgress } from './progress.ts';
export { Slots } from './slots.ts';
export { withScheduled, type CronStatus } from './status.ts';
export { cronMetadata } from './metadata.ts';
