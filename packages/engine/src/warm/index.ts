// Warm steps: those that run as processes in workers, which are pods that one workflow reuses.
//
// To the rest of the engine such a step is a pod. `build.ts` makes that pod's stand-in, the job and the worker's pod.
// The controller keeps the queue, and `step-pod.ts` gives the stand-in the status that a kubelet would have given it.
// All are plain functions. `@tiphys/step-protocol/workers` says why no step runs twice.
export { assignSteps, type Assignment, type Capacity } from './assign.ts';
export { buildStep } from './build.ts';
export { currentLinesOf, readStepLog } from './logs.ts';
export { placeOf, type Place, type WorkerState } from './place.ts';
export { mentionsWarm } from './settings.ts';
export { stepPodOf, type StepState } from './step-pod.ts';
export {
  hasWorkerEnded,
  isWorkerLeaving,
  namedWorker,
  newWorkerTaskSet,
  queueNameOf,
  startFaultOf,
  workerFactsOf,
  workerFate,
} from './worker.ts';
