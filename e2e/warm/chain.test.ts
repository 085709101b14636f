import { expect, test } from 'vitest';
import { fromFile, sequence, sh } from '../steps/templates.ts';
import { outputOf, useSandbox } from '../support/index.ts';
import { podCounts, warmly } from './support.ts';

const ns = useSandbox('warm');

test('steps share one worker, pass a parameter, and start without what the last one left', async () => {
  const outputs = { parameters: [fromFile('out', '/tmp/outputs/out', { default: 'none' })] };
  const workflow = await ns.run(
    warmly(
      sequence({
        first: { container: sh('mkdir /tmp/outputs; echo 1 >/tmp/outputs/out; setsid sleep 300 &'), outputs },
        second: {
          arguments: { parameters: [{ name: 'in', value: '{{steps.first.outputs.parameters.out}}' }] },
          inputs: { parameters: [{ name: 'in' }] },
          container: sh(
            'if pidof sleep; then exit 1; fi; mkdir /tmp/outputs; expr {{inputs.parameters.in}} + 1 >/tmp/outputs/out',
          ),
          outputs,
        },
        third: { container: sh('true'), outputs },
      }),
    ),
  );
  expect(workflow.status.phase, workflow.status.message).toBe('Succeeded');
  expect(['first', 'second', 'third'].map((step) => outputOf(workflow, step, 'out'))).toEqual(['1', '2', 'none']);
  expect(await podCounts(ns, workflow)).toEqual({ workers: 1, pods: 0 });
});
