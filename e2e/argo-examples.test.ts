import { isFinished, readManifests, readYaml } from '@tiphys/core';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { rightsIn } from '../apps/cli/src/offline/rbac-files.ts';
import { cases, example, filesOf, planOf, record } from './replay/examples.ts';
import { allNodes, provideForExamples, useSandbox } from './support/index.ts';
import { outcomesOf, phasesByName } from './support/plans.ts';

// Many of the examples sleep.
vi.setConfig({ maxConcurrency: 10 });

/** These start first, so that the suite does not end by waiting for one of them alone. */
const slow =
  /^(variables-showcase|parallelism-|dag-disable-failFast|dag-task-level-timeout|loops-param-result|k8s-wait-wf|fibonacci|recursive-)/;

const slowFirst = cases.toSorted(([a], [b]) => Number(slow.test(b)) - Number(slow.test(a)));

describe("Argo's examples", () => {
  const sandbox = useSandbox('examples', { rights: [] });

  beforeAll(async () => {
    await provideForExamples(sandbox);
    await sandbox.apply(...filesOf('applied').map(example));
  });

  const patience = { timeoutMs: 360_000 };

  async function runAsItIs(text, isByChance) {
    for (let triesLeft = isByChance ? 3 : 0; ; triesLeft--) {
      const workflow = await sandbox.run(text, patience);
      if (triesLeft === 0 || !lostEveryThrow(workflow)) return workflow;
    }
  }

  /** The example under an account of its own, which has the Role that `tiphys rbac` prints and no other right. */
  async function withPrintedRole(file) {
    const account = file.replace('.yaml', '');
    const workflow = readYaml(example(file));
    workflow.spec.serviceAccountName = account;
    const { yaml: printed } = rightsIn([{ file, text: JSON.stringify(workflow) }], { namespace: sandbox.name });
    expect(printed).not.toMatch(/secret|\*/i);
    expect(readManifests(printed).map(({ value }) => value.kind)).toEqual(['Role', 'RoleBinding']);

    await sandbox.account(account, []);
    await sandbox.apply(printed);
    return workflow;
  }

  test.for(slowFirst)('%s ends as %s, and as planned', async ([file, phase]) => {
    const hasResourceStep = /^ *resource:/m.test(example(file));
    const workflow = await runAsItIs(
      hasResourceStep ? await withPrintedRole(file) : example(file),
      filesOf('byChance').includes(file),
    );
    expect(workflow.status.phase, workflow.status.message).toBe(phase);
    // A workflow that is refused fails too, but not as the example means to.
    expect(allNodes(workflow).filter((node) => node.phase === 'Error')).toEqual([]);
    expect(allNodes(workflow).length).toBeGreaterThan(0);
    expect(metricsErrors(workflow)).toEqual([]);
    expectAsPlanned(file, workflow);
  });

  test('custom-metrics.yaml ends as its last step does, which is by chance', async () => {
    const workflow = await sandbox.run(example('custom-metrics.yaml'), patience);
    const [first, last] = ['random-int', 'flakey'].map((name) =>
      allNodes(workflow).find((node) => node.displayName === name),
    );
    expect(first.phase).toBe('Succeeded');
    expect(workflow.status.phase).toBe({ 0: 'Succeeded', 1: 'Failed' }[last.outputs.exitCode]);
    expect(metricsErrors(workflow)).toEqual([]);
  });
});

/** Told what the commands did, `tiphys plan` gives the same nodes. Told only which failed, it guesses none. */
function expectAsPlanned(file, real) {
  // Whether the steps inside a memoized template run depends on earlier runs and on the clock.
  if (allNodes(real).some(({ memoizationStatus, type }) => memoizationStatus && type !== 'Pod')) return;
  const { fail, output } = outcomesOf(real);

  const informed = planOf(file, { fail, output });
  expect(phasesByName(informed)).toEqual(phasesByName(real));
  expect(informed.status.phase).toBe(real.status.phase);

  const decided = Object.entries(phasesByName(planOf(file, { fail }))).filter(([, phase]) => isFinished(phase));
  expect(phasesByName(real)).toMatchObject(Object.fromEntries(decided));
  if (process.env.TIPHYS_E2E_RECORD) record(file, { fail, output, phases: phasesByName(real) });
}

/** About once in 90 runs, all 11 attempts of such an example exit with 1. */
function lostEveryThrow(workflow) {
  return allNodes(workflow).filter((node) => node.type === 'Pod' && node.outputs?.exitCode === '1').length === 11;
}

function metricsErrors({ status }) {
  return status.conditions.filter(({ type }) => type === 'MetricsError');
}
