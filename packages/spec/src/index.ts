// What a workflow's text means before it runs: the spec that results from templates and defaults, and whether it is valid.
//
// - It is pure. The controller, the server, `tiphys lint` and the UI's forms call the same functions.
// - `validate` takes what has passed `decode`, and gives every problem with its path.
// - What Argo would accept is accepted, unless `validate/support.ts` refuses the field by name.
export * from './effective-spec.ts';
export * from './validate/index.ts';
export { overlay } from './merge.ts';
export { valueFault } from './parameter-schema.ts';
export { unportable } from './portable.ts';
export { type Calendar, type Schedule, ScheduleError, parseSchedule } from './schedule.ts';
export { type Resolved, type Target, hookTargets, scopeOf, targetsOf } from './targets.ts';
export { checkMemberNames, hasTaggedNames } from './validate/member-names.ts';
export { metricName, metricNameRule } from './validate/metric-name.ts';
export { itemVariables, stepVariables, templateVariables, workflowVariables } from './validate/variables.ts';
