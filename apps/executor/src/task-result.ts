import { labels, messageOf, ownedByWorkflow, type WorkflowTaskResult } from '@tiphys/core';
import { reportAnnotation, type ExecutorStep, type Report } from '@tiphys/engine/step-protocol';
import {
  HttpKubeClient,
  inClusterConnection,
  isAlreadyExists,
  isForbidden,
  resources,
  systemClock,
  type KubeClient,
} from '@tiphys/kube';
import { patiently } from './patience.ts';

/** Stores a report in the step's WorkflowTaskResult. One that is not final holds only progress. */
export async function writeTaskResult(step: ExecutorStep, report: Report, isFinal: boolean): Promise<void> {
  const result = taskResultOf(step, report, isFinal);
  const client = new HttpKubeClient(await inClusterConnection({ namespace: step.workflow.namespace }), {
    userAgent: 'tiphys-executor',
  });
  const write = (): Promise<void> => createOrOverwrite(client, result);
  try {
    await (isFinal ? patiently(write, systemClock) : write());
  } catch (error) {
    throw explained(error, step);
  }
}

function taskResultOf(
  step: ExecutorStep,
  { outputs, progress, ...rest }: Report,
  isFinal: boolean,
): WorkflowTaskResult {
  const { workflow, nodeId, attempt, instanceId } = step;
  return {
    apiVersion: resources.workflowTaskResults.apiVersion,
    kind: resources.workflowTaskResults.kind,
    metadata: {
      name: nodeId,
      namespace: workflow.namespace,
      labels: {
        [labels.workflow]: workflow.name,
        [labels.outputsReported]: String(isFinal),
        ...(instanceId && { [labels.instanceId]: instanceId }),
      },
      annotations: { [reportAnnotation]: JSON.stringify(rest) },
      // Blocking the owner's deletion would take a right on the workflow.
      ownerReferences: [{ ...ownedByWorkflow(workflow), blockOwnerDeletion: false }],
    },
    attempt,
    outputs,
    progress,
  };
}

async function createOrOverwrite(client: KubeClient, result: WorkflowTaskResult): Promise<void> {
  try {
    await client.create(resources.workflowTaskResults, result);
  } catch (error) {
    if (!isAlreadyExists(error)) throw error;
    // Nothing may remain of an earlier attempt's result.
    const outputs = { parameters: null, artifacts: null, result: null, exitCode: null, ...result.outputs };
    const body = { ...result, outputs, progress: result.progress ?? null };
    await client.patch(resources.workflowTaskResults, result.metadata, { type: 'merge', body });
  }
}

function explained(error: unknown, { serviceAccountName, workflow }: ExecutorStep): Error {
  const message = isForbidden(error)
    ? `service account "${serviceAccountName}" may not write one in "${workflow.namespace}". ` +
      'Bind it to a Role that allows create and patch on workflowtaskresults.argoproj.io.'
    : `it could not be written: ${messageOf(error)}`;
  return new Error(message, { cause: error });
}
