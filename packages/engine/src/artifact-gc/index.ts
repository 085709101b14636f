export { artifactGCComponent, buildCollectorPod, type Batch } from './collector-pod.ts';
export * from './decide.ts';
