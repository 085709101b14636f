// What a workflow or a request would do, worked out by the real engine with kinds that start nothing.
//
// A value that only a run would know is a stand-in. No decision is taken by one: what hangs on it is reported as undecided.
export { callingAlone } from './calling-alone.ts';
export { Choices, PlanError, readChoices, traits, type Choice, type ChoiceTexts } from './choices.ts';
export type { RealSteps } from './fake-cluster.ts';
export { stepPathOf } from './names.ts';
export { outputNames, pretendedOutputs } from './outputs.ts';
export { planWithRealSteps, planWorkflow, type Plan } from './plan.ts';
export type { Surroundings } from './surroundings.ts';
export { previewRequest, type RequestPreview } from './request-preview.ts';
export { StandIns, Undecided } from './stand-ins.ts';
export { specIn } from './surroundings.ts';
export { performedBy } from './partial-run.ts';
