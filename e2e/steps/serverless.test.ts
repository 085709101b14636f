import { resources } from '@tiphys/kube';
import { describe, expect, test } from 'vitest';
import { client, executorRights, outputOf, useSandbox } from '../support/index.ts';
import { serverlessRules, useAdmissionRules, virtualNodeRules } from './admission.ts';
import { startStoppable } from './stopping.ts';
import { busybox, endOf, fromFile, receiving, sequence, sh, single, untilStopped } from './templates.ts';

const tolerations = [{ key: 'virtual-kubelet.io/provider', operator: 'Exists' }];
const outputs = { parameters: [fromFile('out', '/tmp/out')] };

describe.each([
  { place: 'with no init containers, downward API or rights', rules: serverlessRules, rights: [], spec: {} },
  { place: 'on what imitates a virtual node', rules: virtualNodeRules, rights: executorRights, spec: { tolerations } },
])('$place', ({ rules, rights, spec }) => {
  const ns = useSandbox('serverless', { rights });
  useAdmissionRules(ns, rules);

  test('scripts, parameters and artifacts work', async () => {
    const second = receiving({ from: 'first.file', path: '/in/file' });
    const steps = {
      plain: { container: { image: 'argoproj/argosay:v2', args: ['echo', 'arguments alone'] } },
      first: {
        script: { ...busybox, command: ['sh'], source: 'echo parameter >/tmp/out; echo artifact >/file; echo result' },
        outputs: { ...outputs, artifacts: [{ name: 'file', path: '/file' }] },
      },
      second: {
        arguments: {
          ...second.arguments,
          parameters: [
            { name: 'both', value: '{{steps.first.outputs.result}} {{steps.first.outputs.parameters.out}}' },
          ],
        },
        inputs: { ...second.inputs, parameters: [{ name: 'both' }] },
        container: sh('echo {{inputs.parameters.both}} $(cat /in/file) >/tmp/out; exit 3'),
        outputs,
      },
    };
    const workflow = await ns.run(sequence(steps, spec));
    expect(await ns.logs(workflow, 'plain')).toBe('arguments alone\n');
    expect(outputOf(workflow, 'second', 'out')).toBe('result parameter artifact');
    expect(endOf(workflow, 'second')).toBe('Failed: main: Error (exit code 3)');
  });

  test('stop works', async () => {
    const started = await startStoppable(ns, single({ container: untilStopped('echo told >/tmp/out'), outputs }, spec));
    await client.patch(resources.workflows, started.metadata, { type: 'merge', body: { spec: { shutdown: 'Stop' } } });
    const workflow = await ns.completed(started);
    expect([endOf(workflow), outputOf(workflow, 'WF', 'out')]).toEqual([
      expect.stringMatching(/^Failed.*Stop/),
      'told',
    ]);
  });
});

describe('a pod that tolerates virtual nodes', () => {
  const ns = useSandbox('virtual', { rights: [] });

  test('fails without the right to write task results, and names it', async () => {
    const workflow = await ns.run(single({ container: sh('touch /tmp/out'), outputs }, { tolerations }));
    expect(endOf(workflow)).toMatch(/^Error: .*create and patch workflowtaskresults/);
  });
});
