export { assessPod, successIfUndisturbed } from './assess.ts';
export { buildStepPod } from './build.ts';
export type * from './contract.ts';
export { contentHash, podFilesComponent } from './files.ts';
export { podSettings, toleratesVirtualNodes, type PodSettings } from './pod-settings.ts';
export { applyPodSpecPatch } from './pod-spec-patch.ts';
export { slimPod } from './slim.ts';
export { isBeingEnded, loweredDeadlineSeconds, stopMethod } from './stop.ts';
