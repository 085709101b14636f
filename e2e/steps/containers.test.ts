import { expect, test } from 'vitest';
import { outputOf, phasesOf, useSandbox } from '../support/index.ts';
import { endOf, fromFile, sh, single, untilStopped } from './templates.ts';

const ns = useSandbox('containers');
const volumes = [{ name: 'work', emptyDir: {} }];
const volumeMounts = [{ name: 'work', mountPath: '/work' }];

test('init containers run first, and sidecars are stopped when main ends', async () => {
  const mirrored = (name, container) => ({ name, mirrorVolumeMounts: true, ...container });
  const workflow = await ns.run(
    single({
      volumes,
      podSpecPatch: 'terminationGracePeriodSeconds: 2',
      initContainers: [mirrored('first', sh('echo prepared >/work/note'))],
      container: sh('until [ -e /work/polite -a -e /work/deaf ]; do sleep 0.1; done; cat /work/note', { volumeMounts }),
      sidecars: [
        mirrored('polite', sh('trap "echo told; exit 1" TERM; touch /work/polite; sleep 300 & wait')),
        mirrored('deaf', sh('trap "" TERM; touch /work/deaf; sleep 300')),
      ],
    }),
  );
  expect(endOf(workflow)).toBe('Succeeded');
  expect([await ns.logs(workflow, 'WF'), await ns.logs(workflow, 'WF', 'polite')]).toEqual(['prepared\n', 'told\n']);
});

test('a failed init container ends the step', async () => {
  const template = { initContainers: [{ name: 'first', ...sh('exit 5') }], container: untilStopped() };
  expect(endOf(await ns.run(single(template)))).toBe('Error: first: Error (exit code 5)');
});

test('a container set follows its dependencies and retries a member', async () => {
  const containers = [
    { name: 'main', dependencies: ['flaky', 'slow'], ...sh('echo main >>/work/order') },
    { name: 'flaky', dependencies: ['slow'], ...sh('echo flaky >>/work/order; [ $(wc -l </work/order) = 3 ]') },
    { name: 'slow', ...sh('sleep 0.5; echo slow >>/work/order') },
  ];
  const workflow = await ns.run(
    single({
      volumes,
      containerSet: { volumeMounts, containers, retryStrategy: { retries: '1', duration: '100ms' } },
      outputs: { parameters: [fromFile('order', '/work/order')] },
    }),
  );
  expect(outputOf(workflow, 'WF', 'order')).toBe('slow\nflaky\nflaky\nmain');
  expect(phasesOf(workflow)).toEqual({ WF: 'Succeeded', main: 'Succeeded', flaky: 'Succeeded', slow: 'Succeeded' });
});

test('a failed member keeps its dependants from running, and no other', async () => {
  const containers = [
    { name: 'after', dependencies: ['broken'], ...sh('echo ran') },
    { name: 'broken', ...sh('exit 2') },
    { name: 'apart', ...sh('true') },
  ];
  const workflow = await ns.run(single({ containerSet: { containers } }));
  expect(endOf(workflow)).toBe('Failed: broken: Error (exit code 2)');
  expect(phasesOf(workflow)).toMatchObject({ after: 'Error', broken: 'Failed', apart: 'Succeeded' });
  expect(await ns.logs(workflow, 'WF', 'after')).not.toContain('ran\n');
});
