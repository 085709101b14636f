// Starts the workers of the steps that come next, while those before them run.
import { extensionsIn, workflowSpecSchema, type Template, type WorkflowStep } from '@tiphys/core';
import { hasTags, substituteDeep } from '@tiphys/expr';
import type { WorkerPlan } from '../pod/contract.ts';
import type { Context, Work } from '../rules/contract.ts';
import { failureOf } from '../rules/failure.ts';
import { buildStep } from '../warm/build.ts';
import { mayHaveWorkers, warmSettingOf } from '../warm/settings.ts';
import { archiveLocationOf, podSettingsOf } from './leaf.ts';
import { templatesAround } from './pod-launch.ts';

const deepest = 3;
const plans = new WeakMap<Context, Map<Template, WorkerPlan | undefined>>();

/** `current` are about to run, and `next` wait for them. A step that has a condition may never need its worker. */
export function startWorkersAhead(work: Work, current: readonly WorkflowStep[], next: readonly WorkflowStep[]): void {
  const { run, scope, guard } = work;
  if (next.length === 0 || !mayHaveWorkers(run) || run.loaded.isSuspended || guard.interruption !== undefined) return;
  if (current.some((step) => run.library.find(step, scope)?.template.suspend)) return;
  const workers = new Set(workersOf(work, next, scope, templatesAround(work), deepest));
  for (const worker of workers) run.outbox.tell('expectWorker', { worker });
}

function* workersOf(
  work: Work,
  steps: readonly WorkflowStep[],
  callerScope: string,
  around: readonly Template[],
  depth: number,
): Generator<WorkerPlan> {
  for (const step of steps) {
    const { template, scope = '' } = (!step.when && work.run.library.find(step, callerScope)) || {};
    if (!template) continue;
    const first =
      template.steps?.[0] ?? template.dag?.tasks.filter((task) => !task.depends && !task.dependencies?.length);
    if (first && depth > 0) yield* workersOf(work, first, scope, [template, ...around], depth - 1);
    const worker = (template.container ?? template.script) && !template.memoize && workerOf(work, template, around);
    if (worker) yield worker;
  }
}

function workerOf(work: Work, template: Template, around: readonly Template[]): WorkerPlan | undefined {
  const known = plans.get(work.run) ?? new Map<Template, WorkerPlan | undefined>();
  plans.set(work.run, known);
  try {
    const warm = warmSettingOf(work.run, [template, ...around]);
    if (!warm) return undefined;
    if (!known.has(template)) known.set(template, planWorker(work, template, warm.mostWorkers));
  } catch (error) {
    // The step itself will meet it.
    failureOf(error);
    known.set(template, undefined);
  }
  return known.get(template);
}

/** Undefined unless the workflow's own variables are all that the worker's pod depends on. */
function planWorker(work: Work, written: Template, mostWorkers: number): WorkerPlan | undefined {
  const { run, node } = work;
  // Which secrets a step uses shows only once its inputs are known.
  const extensions = extensionsIn(workflowSpecSchema, { ...run.spec, templates: run.library.all() });
  if (extensions.some(({ path }) => path.at(-1) === 'secretKeyRef')) return undefined;
  const env = run.environment(run.globals, `${node.name}/ahead`);
  const fill = <T>(value: T): T => substituteDeep(value, env, { keep: () => true });
  // None of these shapes a worker, and they hold most of the tags.
  const bare = <T extends Template['container'] | Template['script']>(body: T): T =>
    body && { ...body, command: ['ahead'], args: undefined, env: body.env?.filter(({ valueFrom }) => valueFrom) };
  const { container, script, inputs, outputs: _, ...fields } = written;
  const artifacts = inputs?.artifacts?.map(({ name, path }) => ({ name, path, raw: { data: '' } }));
  const template = fill({
    ...fields,
    inputs: { artifacts },
    container: bare(container),
    script: script && { ...bare(script), source: '' },
  });
  const plan = buildStep({
    workflow: run.identity,
    spec: fill({ ...podSettingsOf(run.spec), volumes: run.spec.volumes }),
    template,
    archiveLocation: archiveLocationOf(work, template, env),
    nodeId: '',
    nodeName: '',
    podName: '',
    attempt: '0',
    onExit: false,
    captureResult: false,
    claims: run.status.persistentVolumeClaims ?? [],
    avoidHosts: [],
    entrypoints: new Map(),
    config: run.config,
    runtime: run.settings.runtime,
    warm: { mostWorkers },
  });
  const worker = 'pod' in plan ? plan.warm?.worker : undefined;
  // The kubelet makes a missing subPath, which the steps before may be about to make as a file.
  const hasSubPath = worker?.pod.spec?.containers.some(({ volumeMounts }) =>
    volumeMounts?.some(({ subPath }) => subPath),
  );
  return hasSubPath || hasTags(worker?.pod) ? undefined : worker;
}
