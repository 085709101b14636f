// A plan can take minutes and much memory, and anybody who may read workflows can ask for one. So this file runs as a
// thread of its own, which is ended at a limit.
import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { PlannedSteps } from '@tiphys/api';
import { nodesOf, parseJson, type ControllerConfig, type Workflow } from '@tiphys/core';
import { Choices, PlanError, planWorkflow } from '@tiphys/plan';
import { invalid } from '../errors.ts';
import type { ReadTemplate } from './validation.ts';
import pLimit from 'p-limit';

interface Job extends Pick<ControllerConfig, 'workflowDefaults'> {
  workflow: Workflow;
  templates: ReadTemplate[];
}

type Answer = PlannedSteps | { refusal: string };

const timeoutMs = 10_000;
const resourceLimits = { maxOldGenerationSizeMb: 128 };
const inTurn = pLimit(1);

export function planInThread(job: Job, signal: AbortSignal): Promise<PlannedSteps> {
  return inTurn(async () => {
    signal.throwIfAborted();
    // As text, since a structured clone cannot hold a large number's exact digits.
    const worker = new Worker(new URL(import.meta.url), { workerData: { job: JSON.stringify(job) }, resourceLimits });
    const timeout = AbortSignal.timeout(timeoutMs);
    const [answer] = (await once(worker, 'message', { signal: AbortSignal.any([signal, timeout]) })
      .catch((error: NodeJS.ErrnoException) => {
        if (!timeout.aborted && error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
        throw invalid('The plan is too large for the server. Run `tiphys plan` on the file.');
      })
      .finally(() => worker.on('error', () => {}).terminate())) as [Answer];
    if ('refusal' in answer) throw invalid(answer.refusal);
    return answer;
  });
}

function plan({ workflow, templates, workflowDefaults }: Job): Answer {
  const surroundings: Parameters<typeof planWorkflow>[1] = {
    config: { workflowDefaults },
    getConfigMap: () => undefined,
    getTemplate({ name, clusterScope }) {
      const found = templates.find((each) => each.name === name && Boolean(each.clusterScope) === clusterScope);
      return found && { metadata: { name }, spec: found.spec };
    },
  };
  try {
    const planned = planWorkflow(workflow, surroundings, new Choices({}), { openArguments: true });
    const needs = Object.entries(planned.steps).flatMap(([id, step]) =>
      step.needs ? [[id, step.needs] as const] : [],
    );
    return { nodes: nodesOf(planned.workflow.status), needs: Object.fromEntries(needs) };
  } catch (error) {
    if (error instanceof PlanError) return { refusal: error.message };
    throw error;
  }
}

const { job } = (workerData ?? {}) as { job?: string };
if (job) parentPort?.postMessage(plan(parseJson(job) as Job));
