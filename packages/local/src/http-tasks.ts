import { messageOf, StepSecrets, type AgentTask, type NodeResult } from '@tiphys/core';
import type { TaskRequest } from '@tiphys/engine/offline';
import { stepSecrets, valueOf, type Sources } from './sources.ts';

/** What the agent does for an HTTP step. Never rejects. */
export async function runTask(request: TaskRequest, sources: Sources, signal: AbortSignal): Promise<NodeResult> {
  const { workflow, template, nodeId, attempt, podNamePlaceholder } = request;
  if (!template.http)
    return { phase: 'Error', message: `a ${template.resource ? 'resource' : 'plugin'} template needs a cluster.` };
  const [{ httpRunner, maskedResult, sendHttp }, { systemClock }] = await Promise.all([
    import('@tiphys/tasks'),
    import('@tiphys/kube'),
  ]);
  const task = JSON.parse(
    JSON.stringify(template).replaceAll(podNamePlaceholder, `${workflow.name}-agent`),
  ) as AgentTask;
  const runner = httpRunner({
    send: sendHttp,
    clock: systemClock,
    proxyEnv: process.env,
    readSecretKey: async (selector) => valueOf(sources, 'Secret', selector)?.toString(),
  });
  let secrets = new StepSecrets();
  try {
    secrets = stepSecrets(request, sources);
    const context = {
      nodeId,
      attemptId: `${workflow.uid}/${nodeId}/${attempt}`,
      signal,
      secrets,
      isResumed: false,
      report() {},
    };
    return maskedResult(await runner(task, context), secrets);
  } catch (error) {
    return { phase: 'Failed', message: secrets.mask(messageOf(error)) };
  }
}
