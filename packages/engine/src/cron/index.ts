export { workflowFromCron } from './child.ts';
export * from './decide.ts';
