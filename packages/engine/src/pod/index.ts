// A step's pod: building it from a template, and reading a verdict from its status and its executor's report.
//
// All are plain functions. A pod carries the facts that its verdict needs, so any later controller can judge it.
export { assessPod, successIfUndisturbed, withUnsaved } from './assess.ts';
export { buildStepPod } from './build.ts';
export type * from './contract.ts';
export { factsOf } from './facts.ts';
export { adaptedTo, type Adaptations } from './adaptations.ts';
export { contentHash, podFilesComponent } from './files.ts';
export { taskResultNameOf } from './observation.ts';
export { locksOfPod } from './held-locks.ts';
export { podSettings, toleratesVirtualNodes, type PodSettings } from './pod-settings.ts';
export { applyPodSpecPatch } from './pod-spec-patch.ts';
export { mayHaveSeveralUsers } from './users.ts';
export { withTrouble } from './trouble.ts';
export { slimPod } from './slim.ts';
export { isBeingEnded, killedBy, loweredDeadlineSeconds, mayStillRun, stopMethod } from './stop.ts';
