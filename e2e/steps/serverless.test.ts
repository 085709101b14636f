import { resources } from '@tiphys/kube';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { client, executorRights, outputOf, useSandbox } from '../support/index.ts';
import { startController } from '../support/controller.ts';
import { serverlessRules, useAdmissionRules, virtualNodeRules } from './admission.ts';
import { startStoppable } from './stopping.ts';
import { busybox, endOf, fromFile, receiving, sequence, sh, single, untilStopped } from './templates.ts';

const tolerations = [{ key: 'virtual-kubelet.io/provider', operator: 'Exists' }];
const outputs = { parameters: [fromFile('out', '/tmp/out')] };

describe.each([
  {
    place: 'with no init containers, downward API or rights',
    rules: serverlessRules,
    rights: [],
    spec: {},
    config: { initContainers: 'Never' },
  },
  { place: 'on what imitates a virtual node', rules: virtualNodeRules, rights: executorRights, spec: { tolerations } },
])('$place', ({ rules, rights, spec, config }) => {
  const ns = useSandbox('serverless', { rights });
  useAdmissionRules(ns, rules);
  let controller;
  beforeAll(async () => {
    if (config) controller = await startController(ns, { config });
  });
  afterAll(() => controller?.stop());
  const owned = (workflow) => ({ ...workflow, metadata: { labels: controller?.labels } });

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
    const workflow = await ns.run(owned(sequence(steps, spec)));
    expect(await ns.logs(workflow, 'plain')).toBe('arguments alone\n');
    expect(outputOf(workflow, 'second', 'out')).toBe('result parameter artifact');
    expect(endOf(workflow, 'second')).toBe('Failed: main: Error (exit code 3)');
  });

  test.for([
    { path: '/etc', cause: "it would have to hide the image's files" },
    { path: '/etc/given', runAsUser: 4321, cause: 'the container may not write to /etc' },
  ])('an input at $path that only a mount could deliver ends the step', async ({ path, runAsUser, cause }) => {
    const inputs = { artifacts: [{ name: 'in', path, raw: { data: 'text' } }] };
    const workflow = await ns.run(
      owned(single({ inputs, container: sh('true', { securityContext: { runAsUser } }) }, spec)),
    );
    expect(endOf(workflow)).toMatch(
      new RegExp(`^Error: main: cannot put an input artifact at ${path}: ${cause}.*volume`),
    );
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
