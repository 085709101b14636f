import { expect, test } from 'vitest';
import { allNodes, casePath, nodeOf, outputOf, phasesOf, readCase, tiphys, useSandbox } from './support/index.ts';

const sandbox = useSandbox('cases');

/** The output `text` of each member of a loop, in order. */
function textsOf(workflow, step) {
  const members = allNodes(workflow).filter((node) => node.displayName.startsWith(`${step}(`));
  const inOrder = members.toSorted((a, b) => a.displayName.localeCompare(b.displayName));
  return inOrder.map((node) => outputOf(workflow, node.name, 'text'));
}

async function runWithCli(name) {
  const printed = await tiphys(['run', casePath(name), '-n', sandbox.name]);
  return sandbox.completed(/Submitted workflow (\S+)/.exec(printed)[1]);
}

test('big-numbers: no number is rounded or gets an exponent', async () => {
  const workflow = await sandbox.run(readCase('big-numbers'));
  expect(workflow.status.phase).toBe('Succeeded');
  expect(outputOf(workflow, 'day', 'text')).toBe('20310704');
  expect(textsOf(workflow, 'plain')).toEqual(['4500000', '9007199254740993']);
  expect(textsOf(workflow, 'field')).toEqual(['1234567890123456789']);
  expect(Object.keys(phasesOf(workflow))).toEqual(
    expect.arrayContaining(['plain(0:4500000)', 'plain(1:9007199254740993)', 'field(0:id:1234567890123456789)']),
  );
});

test('item-field-escaping: no escaping is left in the field of an item', async () => {
  const workflow = await sandbox.run(readCase('item-field-escaping'));
  expect(workflow.status.phase).toBe('Succeeded');
  expect(textsOf(workflow, 'each')).toEqual(['say "hi"', 'C:\\temp', 'top\nbottom', 'a<b&c']);
});

test('merge-override: a key after a YAML merge overrides the merged one', async () => {
  expect(phasesOf(await runWithCli('merge-override'))).toEqual({ WF: 'Succeeded' });
});

test('mutex-in-hooks: hooks take turns with a mutex', async () => {
  const workflow = await sandbox.run(readCase('mutex-in-hooks'));
  const hooks = ['one.hooks.done', 'two.hooks.done'];
  expect(phasesOf(workflow)).toEqual(
    Object.fromEntries(['WF', 'one', 'two', ...hooks].map((name) => [name, 'Succeeded'])),
  );
  expect(nodeOf(workflow, hooks[0]).nodeFlag).toEqual({ hooked: true });

  const pods = await Promise.all(hooks.map((hook) => sandbox.podOf(workflow, hook)));
  const spans = pods.map((pod) => pod.status.containerStatuses[0].state.terminated);
  const [first, second] = spans.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt));
  expect(Date.parse(second.startedAt)).toBeGreaterThanOrEqual(Date.parse(first.finishedAt));
});

test('unquoted-int64: an unquoted integer above 2^53 reaches the container exactly', async () => {
  const pod = await sandbox.podOf(await runWithCli('unquoted-int64'), 'WF');
  expect(pod.spec.containers[0].env).toContainEqual({ name: 'P', value: '9007199254740993' });
});

test.for([
  ['tiphys run', () => runWithCli('yaml-as-typed')],
  [
    'kubectl create',
    async () =>
      sandbox.completed(
        await sandbox.kubectl(['create', '-f', casePath('yaml-as-typed'), '-o=jsonpath={.metadata.name}']),
      ),
  ],
])('yaml-as-typed: scalars read as in YAML 1.1 with %s', async ([, run]) => {
  const workflow = await run();
  expect(workflow.status.phase).toBe('Succeeded');
  const text = '0.35|1.1|true|false|493|2031-07-04|1000|yes';
  expect([outputOf(workflow, 'show', 'text'), outputOf(workflow, 'again', 'text')]).toEqual([text, text]);
});
