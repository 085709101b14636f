import { expect, test } from 'vitest';
import { runScenario } from './run.ts';
import { callAnnotation, namespace, type PlannedRetry, type Scenario, type Script } from './scenario/plan.ts';

// Workflows that the engine once ran wrongly, held to the oracle here so that they outlast a change of the seeds.

const fails = { t1: 'never', t2: 'always', t3: 'in the first run' } as const;
const [passes, failsAlways, failsOnce] = Object.keys(fails);
const mode = '{{workflow.parameters.mode}}';

function scenarioOf(tasks: object[], retry: PlannedRetry): Scenario {
  const leaves = Object.keys(fails).map((name) => ({
    name,
    inputs: { parameters: [{ name: 'in', default: '0' }] },
    metadata: { annotations: { [callAnnotation]: `${name} {{inputs.parameters.in}} {{node.name}}` } },
    container: { image: 'step', command: ['run'] },
  }));
  const templates = [{ name: 'main', dag: { tasks } }, ...leaves] as any[];
  const spec = { entrypoint: 'main', arguments: { parameters: [{ name: 'mode', value: '0' }] }, templates };
  const scripts = Object.entries(fails).map(([name, when]): [string, Script] => [
    name,
    { fails: when, durationMs: 40, usesTaskResult: false },
  ]);
  const plan = {
    workflow: { metadata: { name: 'a', namespace }, spec },
    templates: new Map(templates.map((template) => [template.name, template])),
    scripts: new Map(scripts),
    steps: new Map(),
    submitAfterMs: 0,
    retries: [retry],
    dependsOnTiming: false,
  };
  return { config: {}, plans: new Map([['a', plan]]) };
}

const cases = [
  {
    name: 'a memoized resubmit omits again what depends on a failure',
    tasks: [
      { name: 's1', template: failsAlways },
      { name: 's2', template: passes, depends: 's1' },
    ],
    retry: { isResubmit: true, options: {} },
    phase: 'Failed',
  },
  {
    name: 'a reused task has dealt with the failure before it',
    tasks: [
      { name: 's1', template: failsAlways },
      { name: 's2', template: passes, depends: 's1.Failed' },
      { name: 's3', template: failsOnce },
    ],
    retry: { isResubmit: true, options: {} },
    phase: 'Succeeded',
  },
  {
    name: 'a retry runs the step that a changed parameter now asks for',
    tasks: [
      { name: 's1', template: failsAlways, when: `${mode} == 0` },
      { name: 's2', template: passes, when: `${mode} == 1` },
    ],
    retry: { options: { parameters: ['mode=1'] } },
    phase: 'Succeeded',
  },
];

test.each(cases.flatMap((each) => (['label', 'stock CLI'] as const).map((by) => ({ ...each, by }))))(
  '$name ($by)',
  async ({ tasks, retry, by, phase }) => {
    const { violation, outcomes, interpreted } = await runScenario(scenarioOf(tasks, { ...retry, by }), { seed: 0 });
    expect(violation).toBeUndefined();
    expect(outcomes.get('a')?.get('the workflow')).toMatch(phase);
    expect(interpreted.retries + interpreted.resubmits).toBe(1);
  },
);
