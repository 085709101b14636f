export { artifactGCComponent, buildCollectorPod, type Batch } from './collector-pod.ts';
export * from './decide.ts';
export { templateOf } from './garbage.ts';
export * from './running-pods.ts';
