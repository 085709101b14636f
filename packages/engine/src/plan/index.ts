export { Choices, PlanError, type ChoiceTexts } from './choices.ts';
export { planWorkflow, type Plan } from './plan.ts';
export type { Surroundings } from './surroundings.ts';
