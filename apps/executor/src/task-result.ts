import { annotations, labels, messageOf, ownedByWorkflow, type WorkflowTaskResult } from '@tiphys/core';
import {
  HttpKubeClient,
  inClusterConnection,
  isAlreadyExists,
  isForbidden,
  resources,
  systemClock,
  type KubeClient,
} from '@tiphys/kube';
import { signatureAnnotation, signatureOf, taskResultName, type ExecutorStep } from '@tiphys/step-protocol';
import { withRetries } from './kube-retry.ts';

export interface Entry {
  /** A report in its frame. */
  message: string;
  key: string;
  isFinal: boolean;
  hasFallback: boolean;
}

/** Stores a report in the pod's own WorkflowTaskResult. Only a final one is tried through an outage. */
export async function writeTaskResult(step: ExecutorStep, entry: Entry): Promise<void> {
  const result = taskResultOf(step, entry);
  const client = new HttpKubeClient(await inClusterConnection({ namespace: step.workflow.namespace }), {
    userAgent: 'tiphys-executor',
  });
  const write = (): Promise<void> => createOrOverwrite(client, result);
  try {
    await (entry.isFinal ? withRetries(write, systemClock, !entry.hasFallback) : write());
  } catch (error) {
    throw explained(error, step);
  }
}

function taskResultOf(step: ExecutorStep, { message, key, isFinal }: Entry): WorkflowTaskResult {
  const { workflow, nodeId, attempt, instanceId } = step;
  return {
    apiVersion: resources.workflowTaskResults.apiVersion,
    kind: resources.workflowTaskResults.kind,
    metadata: {
      name: taskResultName(nodeId, key),
      namespace: workflow.namespace,
      labels: {
        [labels.workflow]: workflow.name,
        [labels.outputsReported]: String(isFinal),
        ...(instanceId && { [labels.instanceId]: instanceId }),
      },
      annotations: { [annotations.nodeId]: nodeId, [signatureAnnotation]: signatureOf(message, key) },
      // Blocking the owner's deletion would take a right on the workflow.
      ownerReferences: [{ ...ownedByWorkflow(workflow), blockOwnerDeletion: false }],
    },
    attempt,
    message,
  };
}

async function createOrOverwrite(client: KubeClient, result: WorkflowTaskResult): Promise<void> {
  try {
    await client.create(resources.workflowTaskResults, result);
  } catch (error) {
    if (!isAlreadyExists(error)) throw error;
    await client.patch(resources.workflowTaskResults, result.metadata, { type: 'merge', body: result });
  }
}

function explained(error: unknown, { serviceAccountName, workflow }: ExecutorStep): Error {
  const message = isForbidden(error)
    ? `service account "${serviceAccountName}" may not write one in "${workflow.namespace}". ` +
      'Bind it to a Role that allows create and patch on workflowtaskresults.argoproj.io.'
    : `it could not be written: ${messageOf(error)}`;
  return new Error(message, { cause: error });
}
