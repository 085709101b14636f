import { annotations, labels, type WorkflowSpec } from '@tiphys/core';
import { Random } from '../random.ts';
import { addExtensions, notifications } from './extensions.ts';
import { locksOf, pluginName, type Mix } from './leaves.ts';
import { firstItems, namespace, type Plan, type PlannedRetry, type Scenario } from './plan.ts';
import { Templates } from './templates.ts';
import { addWarmSteps } from './warm.ts';

const plugin = { name: pluginName, image: 'plugin', ports: [{ containerPort: 4355 }] };

export function generateScenario(seed: number, hasReplicas = false): Scenario {
  const random = new Random(seed);
  // By the seed alone, so that the other scenarios do not depend on this one.
  const hasChunks = seed % 5 === 4;
  const mix = { ...generateMix(random), ...(hasChunks && { loops: 0.5 }) };
  const count = mix.locks > 0 ? random.pick([1, 2, 2, 3]) : random.pick([1, 1, 1, 1, 1, 1, 1, 2]);
  const names = ['a', 'b', 'c'].slice(0, count);
  const events = { enabled: random.chance(0.05) };
  const scenario: Scenario = {
    config: {
      parallelism: random.maybe(count > 1 ? 0.25 : 0, () => count - 1),
      failedPodRestart: { enabled: true },
      podGCDeleteDelayDuration: random.pick(['0s', '2s']),
      nodeEvents: events,
      workflowEvents: events,
    },
    plans: new Map(names.map((name) => [name, generatePlan(random, mix, name, count > 1 ? 2 : 4)])),
  };
  if (random.chance(0.3)) for (const plan of scenario.plans.values()) addRepairs(random, plan);
  const hasExtensions = random.chance(0.25);
  if (hasExtensions) for (const plan of scenario.plans.values()) addExtensions(random, plan);
  if (random.chance(0.3)) for (const plan of scenario.plans.values()) addWarmSteps(random, plan);
  if (random.chance(count > 1 ? 0.6 : 0.1) || hasReplicas) addReplicas(random, scenario);
  if (hasChunks) addChunks(scenario);
  return hasExtensions ? { ...scenario, config: { ...scenario.config, notifications } } : scenario;
}

function addChunks(scenario: Scenario): void {
  scenario.hasChunks = true;
  scenario.config.persistence = { nodeStatusOffLoad: true };
  // The stock CLI sees no step in a chunk, so which results it would reuse depends on timing.
  for (const { retries } of scenario.plans.values())
    for (const retry of retries) if (retry.isResubmit) retry.by = 'label';
}

function addReplicas(random: Random, scenario: Scenario): void {
  scenario.replicas = random.pick([2, 2, 3]);
  // The first replica works alone until the others have seen it renew.
  const delayMs = random.pick([9000, 16_000, 16_000]) ?? 0;
  for (const { workflow } of scenario.plans.values()) {
    // As if it had been copied from a workflow of another bucket.
    if (random.chance(0.1))
      workflow.metadata.labels = { ...workflow.metadata.labels, [labels.bucket]: String(random.between(0, 255)) };
  }
  for (const plan of scenario.plans.values()) plan.submitAfterMs += delayMs;
}

function addRepairs(random: Random, plan: Plan): void {
  plan.repairs = random.between(1, 4);
  plan.hasTemplate = random.chance(0.25);
  const holds = {
    [annotations.onFailure]: random.maybe(0.4, () => random.pick(['hold', 'hold', '3s'])),
    [annotations.breakBefore]: random.maybe(0.25, () => `step=${random.pick([...plan.steps.keys()]) ?? 'none'}`),
  };
  plan.workflow.metadata.annotations = Object.fromEntries(
    Object.entries(holds).flatMap(([key, value]) => (value ? [[key, value] as const] : [])),
  );
  // A repair is of most interest beside a step that has failed, and one that takes its time.
  const scripts = [...plan.scripts].filter(
    ([name, { durationMs }]) => durationMs < Infinity && !plan.templates.get(name)?.memoize,
  );
  for (const [, script] of scripts) {
    if (script.fails === 'never' && random.chance(0.3)) script.fails = 'in the first run';
    else if (random.chance(0.3)) script.durationMs = 2500;
  }
}

function generateMix(random: Random): Mix {
  // Some scenarios are about changed parameters, which matter only where something fails and something reads them.
  const parameters = random.chance(0.25) ? 0.7 : 0;
  const inSome = (share: number, probability: number): number => (random.chance(share) ? probability : 0);
  return {
    tasks: inSome(0.3, 0.6),
    failures: inSome(0.6, 0.4),
    retries: inSome(0.25, 0.4),
    timeouts: inSome(0.12, 0.3),
    locks: inSome(0.2, 0.6),
    memos: inSome(0.12, 0.6),
    daemons: inSome(0.15, 0.3),
    suspends: inSome(0.15, 0.3),
    containerSets: inSome(0.12, 0.5),
    loops: inSome(parameters ? 0.6 : 0.2, 0.3),
    conditions: parameters ? 0.5 : inSome(0.15, 0.4),
    parameters,
    hooks: inSome(0.2, 0.35),
    limits: inSome(0.25, 0.5),
    failFast: inSome(0.14, 0.6),
  };
}

function generatePlan(random: Random, mix: Mix, name: string, mostSteps: number): Plan {
  const generated = new Templates(random, mix);
  const holder = (size: number, depth: number): string | undefined =>
    generated.holder(size, { depth, isUnderLock: false }).template.name;
  const spec: WorkflowSpec = {
    entrypoint: random.chance(mix.parameters > 0 ? 0 : 0.12)
      ? generated.hook()
      : holder(random.between(mix.parameters > 0 ? 2 : 1, mostSteps), 2),
    onExit: random.maybe(0.08 + mix.hooks, () => (random.chance(0.7) ? generated.hook() : holder(2, 0))),
    hooks: random.maybe(mix.hooks / 2, () => ({
      seen: { template: generated.hook(), expression: `workflow.status == "${random.pick(['Running', 'Failed'])}"` },
    })),
    arguments: {
      parameters: [
        { name: 'items', value: firstItems },
        { name: 'mode', value: '0' },
        { name: 'in', value: '0' },
      ],
    },
    parallelism: random.maybe(mix.limits, () => random.between(1, 2)),
    synchronization: random.maybe(mix.locks / 2, () => locksOf(random, 'workflow')),
    activeDeadlineSeconds: random.maybe(mix.timeouts, () => random.between(1, 6)),
    suspend: random.maybe(mix.suspends / 2, () => true),
    podGC: random.maybe(0.5, () => ({
      strategy: random.pick(['OnPodCompletion', 'OnPodSuccess', 'OnWorkflowCompletion', 'OnWorkflowSuccess']),
    })),
    ttlStrategy: random.maybe(0.1, () => ({ secondsAfterCompletion: random.pick([0, 2, 6]) })),
    volumeClaimTemplates: random.maybe(0.05, () => [{ metadata: { name: 'work' }, spec: {} }]),
    executorPlugins:
      mix.tasks > 0 ? [{ metadata: { name: pluginName }, spec: { sidecar: { container: plugin } } }] : undefined,
  };
  const { templates, scripts, steps, dependsOnTiming } = generated;
  spec.templates = [...templates.values()];
  const mayFail = [...scripts].filter(
    ([each, { durationMs }]) => durationMs < Infinity && !templates.get(each)?.memoize,
  );
  const [, script] = random.pick(mayFail) ?? [];
  if (script && mix.parameters > 0) script.fails = 'in the first run';
  const retry = (): PlannedRetry => generateRetry(random, mix, [...steps.keys()]);
  return {
    workflow: { metadata: { name, namespace }, spec },
    templates,
    scripts,
    steps,
    submitAfterMs: random.between(0, 1200),
    retries: Array.from({ length: random.pick([0, 1, 1, 1, 1, 1, 1, 2]) }, retry),
    dependsOnTiming: dependsOnTiming || spec.activeDeadlineSeconds !== undefined,
  };
}

function generateRetry(random: Random, mix: Mix, steps: readonly string[]): PlannedRetry {
  const changes = [
    `items=${random.pick(['[1]', '[1,3]', '[3,2]', '[1,2,3]', '[]', firstItems])}`,
    `mode=${random.pick([0, 1, 1, 1, 2])}`,
    `in=${random.pick([0, 1, 1, 7])}`,
  ].filter(() => random.chance(mix.parameters || 0.1));
  const parameters = changes.length > 0 ? changes : undefined;
  const by = random.chance(0.35) ? 'stock CLI' : 'label';
  const isResubmit = random.chance(0.3);
  if (by === 'stock CLI' || isResubmit) return { by, isResubmit, options: { parameters } };
  const selected = random.maybe(0.2, () => ({
    restartSuccessful: true,
    nodeFieldSelector: `displayName=${random.pick(steps)}`,
  }));
  return { by, options: { ...selected, parameters } };
}
