// Users' metrics, spans and nodes' Events. Each subscribes to the node store, and tells of a change only once that is
// stored, so that a crash or a conflict repeats nothing. None of them decides anything.
export type * from './contract.ts';
export { workflowSpan } from './trace.ts';
