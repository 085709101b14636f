import { saveArtifact } from '@tiphys/artifacts';
import { fanIn } from '@tiphys/core';
import { expect, test } from 'vitest';
import { fromHost, keyOfOutput, openKey } from '../steps/store.ts';
import { sh, single, untilStopped } from '../steps/templates.ts';
import { eventually, phasesOf, useSandbox } from '../support/index.ts';
import { labelAsker, retryToEnd, stockCliAsker } from '../support/requests.ts';
import { mended, withMain } from '../support/specs.ts';

const ns = useSandbox('loops');

test("a loop's artifacts arrive as one folder, after a retry too, and are collected", async () => {
  const make = {
    name: 'make',
    inputs: { parameters: [{ name: 'script' }] },
    container: sh('{{inputs.parameters.script}}'),
    outputs: { artifacts: [{ name: 'part', path: '/part', optional: true }] },
  };
  const given = { parameters: [{ name: 'script', value: '{{item}}' }] };
  const scripts = ['echo a >/part', 'true', 'mkdir /part; echo c >/part/c; exit {{workflow.parameters.code}}'];
  const from = (name) => ({ name, from: `{{tasks.${name}.outputs.artifacts.part}}` });
  const join = {
    inputs: { artifacts: ['some', 'none'].map((name) => ({ name, path: `/in/${name}` })) },
    container: sh('cd /in; find . | sort | xargs; cat some/0 some/2/c'),
  };
  const tasks = [
    { name: 'some', template: 'make', withItems: scripts, arguments: given },
    { name: 'none', template: 'make', withParam: '[]', arguments: given },
    { name: 'join', depends: 'some && none', inline: join, arguments: { artifacts: [from('some'), from('none')] } },
  ];
  const failed = await ns.run(
    withMain({ dag: { tasks } }, { templates: [make], artifactGC: { strategy: 'OnWorkflowDeletion' } }),
  );
  await labelAsker(ns).retry(failed, mended);
  const workflow = await ns.completed(failed);
  expect(await ns.logs(workflow, 'join')).toBe('. ./none ./some ./some/0 ./some/2 ./some/2/c\na\nc\n');

  const store = await openKey(keyOfOutput(workflow, `some(0:${scripts[0]})`, 'part'));
  expect(await store.list()).toHaveLength(1);
  await ns.kubectl(['delete', 'wf', workflow.metadata.name]);
  await eventually(async () => expect(await store.list()).toEqual([]));
});

test('a folder of 5,000 members loads', async () => {
  const key = `${ns.name}/${'long-key/'.repeat(12)}part.tgz`;
  const { location, options } = await fromHost({ key });
  await saveArtifact({ name: 'part', ...location }, import.meta.filename, options);
  const members = Array.from({ length: 5000 }, (_, index) => ({ name: String(index), s3: { key } }));
  const inputs = { artifacts: [{ ...fanIn('all', members), path: '/all' }] };
  const workflow = await ns.run(single({ inputs, container: sh('ls /all | wc -l; cmp /all/0 /all/4999') }), {
    timeoutMs: 300_000,
  });
  expect([workflow.status.phase, await ns.logs(workflow, 'WF')]).toEqual(['Succeeded', '5000\n']);
});

test.for([labelAsker, stockCliAsker])(
  'a failureStrategy stops running members, and a retry runs them again (%#)',
  async (askerIn) => {
    const slow = untilStopped();
    slow.command[2] = `[ {{workflow.parameters.code}} = 1 ] || exit 0; ${slow.command[2]}`;
    const tasks = [
      { name: 'slow', inline: { container: slow } },
      { name: 'go', template: 'hold' },
      { name: 'gate', template: 'gate', depends: 'go' },
    ];
    const workflow = await ns.submit(
      withMain({ failureStrategy: { terminateRunningPods: true }, dag: { tasks } }, { onExit: 'ok' }),
    );
    await ns.waitForNode(workflow, 'slow', 'Running');
    // With no server, this drops the field.
    await eventually(() => ns.argo(['resume', workflow.metadata.name]));
    const failed = await ns.completed(workflow);
    expect(phasesOf(failed)).toEqual({
      WF: 'Failed',
      slow: 'Failed',
      go: 'Succeeded',
      gate: 'Failed',
      'WF.onExit': 'Succeeded',
    });
    const { workflow: retried, ran } = await retryToEnd(ns, askerIn(ns), failed, mended);
    expect([retried.status.phase, ran]).toEqual(['Succeeded', ['WF.onExit', 'gate', 'slow']]);
  },
);
