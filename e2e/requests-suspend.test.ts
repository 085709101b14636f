import { labels } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { fromFile, sh } from './steps/templates.ts';
import { findNode, nodeOf, outputOf, phasesOf, readCase, useSandbox } from './support/index.ts';
import { askByLabel } from './support/requests.ts';
import { inTurn, withMain } from './support/specs.ts';

const sandbox = useSandbox('suspend');

const byLabel = (workflow, kind, options) => askByLabel(sandbox, workflow, { kind, options });

function byStockCli({ metadata: { name } }, kind, { nodeFieldSelector, message, phase, outputParameters = '{}' } = {}) {
  return sandbox.argo([
    ...(kind === 'set' ? ['node', 'set', name] : [kind, name]),
    ...(nodeFieldSelector ? [`--node-field-selector=${nodeFieldSelector}`] : []),
    ...(message ? [`--message=${message}`] : []),
    ...(phase ? [`--phase=${phase}`] : []),
    ...Object.entries(JSON.parse(outputParameters)).map((output) => `--output-parameter=${output.join('=')}`),
  ]);
}

const only = (step) => ({ nodeFieldSelector: `displayName=${step}` });

describe.for([
  ['label', byLabel],
  ['the stock CLI', byStockCli],
])('by %s', ([, ask]) => {
  test('a suspended workflow starts nothing until it is resumed', async () => {
    const submitted = await sandbox.submit(withMain(inTurn({ first: 'hold', second: 'instant' })));
    await ask(await sandbox.waitForNode(submitted, 'first', 'Running'), 'suspend');
    await ask(submitted, 'resume', only('first'));
    const suspended = await sandbox.waitForNode(submitted, 'WF[0]', 'Succeeded');
    expect(suspended.spec.suspend).toBe(true);
    expect(findNode(suspended, 'second')).toBeUndefined();

    await ask(submitted, 'resume');
    expect(phasesOf(await sandbox.completed(submitted))).toEqual({
      WF: 'Succeeded',
      first: 'Succeeded',
      second: 'Succeeded',
    });
  });

  test('values that are set on a suspended step reach the next one, and the rest take their defaults', async () => {
    const supplied = [
      { name: 'answer', globalName: 'answer', valueFrom: { supplied: {} } },
      { name: 'note', valueFrom: { supplied: {}, default: 'none' } },
    ];
    const value = '{{steps.ask.outputs.parameters.answer}}/{{steps.ask.outputs.parameters.note}}';
    const steps = [
      [{ name: 'ask', template: 'ask' }],
      [{ name: 'use', template: 'use', arguments: { parameters: [{ name: 'got', value }] } }],
    ];
    const templates = [
      { name: 'ask', suspend: {}, outputs: { parameters: supplied } },
      { name: 'use', suspend: { duration: '0' }, inputs: { parameters: [{ name: 'got' }] } },
    ];
    const asking = await sandbox.waitForNode(
      await sandbox.submit(withMain({ steps }, { templates })),
      'ask',
      'Running',
    );
    await ask(asking, 'set', { ...only('ask'), outputParameters: '{"answer": "go"}' });
    await ask(asking, 'resume');

    const workflow = await sandbox.completed(asking);
    expect(nodeOf(workflow, 'use').inputs.parameters).toEqual([{ name: 'got', value: 'go/none' }]);
    expect(workflow.status).toMatchObject({
      phase: 'Succeeded',
      progress: '2/2',
      outputs: { parameters: [{ name: 'answer', value: 'go' }] },
    });
  });

  test('stop and set with a selector end only the steps that match', async () => {
    const tasks = ['rejected', 'approved'].map((name) => ({ name, template: 'hold' }));
    const waiting = await sandbox.waitForNode(
      await sandbox.submit(withMain({ dag: { tasks } })),
      'approved',
      'Running',
    );
    await ask(waiting, 'stop', { ...only('rejected'), message: 'not today' });
    await ask(waiting, 'set', { ...only('approved'), phase: 'Succeeded' });

    const workflow = await sandbox.completed(waiting);
    expect(phasesOf(workflow)).toEqual({ WF: 'Failed', rejected: 'Failed', approved: 'Succeeded' });
    expect(nodeOf(workflow, 'rejected').message).toBe('not today');
    expect(workflow.spec.shutdown).toBeUndefined();
  });
});

describe("the stock CLI's resubmit", () => {
  const resubmit = async ({ metadata }, ...flags) =>
    (await sandbox.argo(['resubmit', metadata.name, '--output=name', ...flags])).trim();

  test('runs a copy of a workflow that was stopped and retried', async () => {
    const submitted = await sandbox.submit(withMain({ suspend: {} }));
    for (const kind of ['stop', 'retry', 'stop']) {
      await (kind === 'stop' ? sandbox.waitForNode(submitted, 'WF', 'Running') : sandbox.completed(submitted));
      await byLabel(submitted, kind);
    }
    const copy = await sandbox.waitForNode(await resubmit(await sandbox.completed(submitted)), 'WF', 'Running');
    expect(copy.metadata.labels[labels.resubmittedFrom]).toBe(submitted.metadata.name);
    await byLabel(copy, 'resume');
    expect((await sandbox.completed(copy)).status.phase).toBe('Succeeded');
  });

  test('memoized-resubmit-depends: --memoized omits again what depends on a step that fails again', async () => {
    const failed = await sandbox.run(readCase('memoized-resubmit-depends'));
    const copy = await sandbox.completed(await resubmit(failed, '--memoized', '--parameter=second=yes'));
    expect(phasesOf(copy)).toMatchObject({ WF: 'Succeeded', tests: 'Failed', deploy: 'Omitted' });
  });

  const calls = [
    { name: 'make', template: 'make' },
    { name: 'gate', template: 'gate' },
    {
      name: 'use',
      template: 'use',
      arguments: { parameters: [{ name: 'made', value: '{{ROOT.make.outputs.parameters.made}}' }] },
    },
  ];
  test.for([
    ['steps', { steps: calls.map((call) => [call]) }],
    ['tasks', { dag: { tasks: calls.map((call, index) => ({ ...call, depends: calls[index - 1]?.name })) } }],
  ])('--memoized runs only the %s that had not succeeded', async ([root, main]) => {
    const templates = [
      {
        name: 'make',
        container: sh('echo -n {{workflow.name}} > /tmp/made'),
        outputs: { parameters: [fromFile('made', '/tmp/made')] },
      },
      { name: 'use', suspend: { duration: '0' }, inputs: { parameters: [{ name: 'made' }] } },
    ];
    const failed = await sandbox.run(JSON.stringify(withMain(main, { templates })).replace('ROOT', root));

    const copy = await sandbox.completed(await resubmit(failed, '--memoized', '--parameter=code=0'));
    expect(phasesOf(copy)).toEqual({ WF: 'Succeeded', make: 'Skipped', gate: 'Succeeded', use: 'Succeeded' });
    expect(outputOf(copy, 'make', 'made')).toBe(failed.metadata.name);
    expect(nodeOf(copy, 'use').inputs.parameters[0].value).toBe(failed.metadata.name);
    expect(await sandbox.pods(copy)).toHaveLength(1);
  });
});
