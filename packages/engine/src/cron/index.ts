export { workflowFromCron } from './child.ts';
export * from './decide.ts';
export { parseSchedule } from './schedule.ts';
export { Slots } from './slots.ts';
