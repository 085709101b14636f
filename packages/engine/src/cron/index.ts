export { workflowFromCron } from './child.ts';
export * from './decide.ts';
export { progressAnnotation, type Progress as CronProgress } from './progress.ts';
export { Slots } from './slots.ts';
export { withScheduled, type CronStatus } from './status.ts';
export { cronMetadata } from './metadata.ts';
