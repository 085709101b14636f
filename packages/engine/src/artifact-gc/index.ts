// Which of a workflow's artifacts are due for deletion, and the pod that deletes them with the workflow's own credentials.
// A finalizer holds the workflow until they are gone.
export { artifactGCComponent, buildCollectorPod, type Batch } from './collector-pod.ts';
export * from './decide.ts';
export { templateOf } from './garbage.ts';
export * from './running-pods.ts';
