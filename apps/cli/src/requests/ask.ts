import type { WorkflowRequest } from '@tiphys/core';
import { sendRequest } from '@tiphys/kube';
import { openTarget, type TargetOptions } from '../target.ts';

/** Sends a request and, once the controller has applied it, prints `Workflow NAME RESULT`. */
export async function ask(
  name: string,
  request: WorkflowRequest,
  options: TargetOptions,
  result: string,
): Promise<void> {
  const { client, namespace } = await openTarget(options);
  await sendRequest(client, { namespace, name }, request);
  console.log(`Workflow ${name} ${result}`);
}
