import { hash } from 'node:crypto';
import type { Writer } from './store.ts';

export interface SavingStep {
  workflow: { uid: string };
  nodeName: string;
  podName: string;
  /** "0" unless the workflow was retried or the pod made again. */
  attempt: string;
}

/** How a `retryStrategy` numbers the attempts at a node. The item of a loop has a colon too. */
const attemptNumbers = /\(\d+\)/g;

/** `podFolder` is the repository's folder for the pod, if the artifact has no key of its own. */
export function writerOf({ workflow, nodeName, podName, attempt }: SavingStep, podFolder: string | undefined): Writer {
  return {
    id: hash('sha256', `${workflow.uid}/${nodeName.replaceAll(attemptNumbers, '')}`).slice(0, 20),
    isRepeat: attempt !== '0' || (nodeName.match(attemptNumbers) ?? []).some((number) => number !== '(0)'),
    // A key format need not name the pod.
    ownsKey: podFolder?.includes(podName) ?? false,
  };
}
