import { describe, expect, test } from 'vitest';
import { sh, untilStopped } from './steps/templates.ts';
import { findNode, nodeOf, useSandbox } from './support/index.ts';
import { labelAsker } from './support/requests.ts';
import { inTurn, mutex, withMain } from './support/specs.ts';

const sandbox = useSandbox('stop');
const label = labelAsker(sandbox);
const onExit = 'instant';
const waitsForLock = ({ status }) => status?.synchronization?.mutex.waiting;
const holding = async (lock) =>
  sandbox.waitForNode(await sandbox.submit(withMain({ suspend: {} }, mutex(lock))), 'WF', 'Running');

describe.for([
  { request: 'stop', strategy: 'Stop', exitHandler: 'Succeeded' },
  { request: 'terminate', strategy: 'Terminate', exitHandler: undefined },
])('$request', ({ request, strategy, exitHandler }) => {
  async function expectToEnd(waiting) {
    await label[request](waiting);
    const workflow = await sandbox.completed(waiting);
    expect(workflow.status).toMatchObject({ phase: 'Failed', message: `Stopped with strategy '${strategy}'` });
    expect(findNode(workflow, 'WF.onExit')?.phase).toBe(exitHandler);
    return workflow;
  }

  test('ends a running step, keeps its log and starts no other', async () => {
    const spec = withMain(inTurn({ runs: 'runs', never: 'ok' }), {
      onExit,
      templates: [{ name: 'runs', container: untilStopped() }],
    });
    const workflow = await expectToEnd(await sandbox.waitForNode(await sandbox.submit(spec), 'runs', 'Running'));
    expect(nodeOf(workflow, 'runs')).toMatchObject({
      phase: 'Failed',
      message: `workflow shutdown with strategy:  ${strategy}`,
      outputs: { exitCode: '0' },
    });
    expect(findNode(workflow, 'never')).toBeUndefined();
    await sandbox.waitForPods(workflow, ([pod]) => pod?.status.phase === 'Failed');
    expect(await sandbox.logs(workflow, 'runs')).toContain('started');
  });

  test('deletes a pod that is pending', async () => {
    const submitted = await sandbox.submit(
      withMain({ container: sh('true'), nodeSelector: { no: 'such-node' } }, { onExit }),
    );
    await sandbox.waitForPods(submitted, (pods) => pods.length === 1);
    await expectToEnd(submitted);
    await expect(sandbox.waitForPods(submitted, (pods) => pods.length === 0)).resolves.toBe(true);
  });

  test('ends a suspended workflow', async () => {
    const submitted = await sandbox.submit(withMain({ container: sh('true') }, { onExit, suspend: true }));
    await expectToEnd(await sandbox.waitFor(submitted, ({ status }) => status?.phase));
    expect(await sandbox.pods(submitted)).toEqual([]);
  });

  test.for(['workflow', 'template'])(
    'ends a %s that waits for a lock, and leaves the lock to its holder',
    async (level) => {
      const lock = `${request}-${level}`;
      const holder = await holding(lock);
      const main = { container: sh('true') };
      const spec =
        level === 'workflow'
          ? withMain(main, { onExit, ...mutex(lock) })
          : withMain({ ...main, ...mutex(lock) }, { onExit });
      const workflow = await expectToEnd(await sandbox.waitFor(await sandbox.submit(spec), waitsForLock));
      expect(await sandbox.pods(workflow)).toEqual([]);

      const next = await sandbox.waitFor(
        await sandbox.submit(withMain({ suspend: { duration: '0' } }, mutex(lock))),
        waitsForLock,
      );
      await label[request](holder);
      expect((await sandbox.completed(next)).status.phase).toBe('Succeeded');
    },
  );
});

test('terminate ends the exit handler that a stop has started', async () => {
  const submitted = await sandbox.submit(withMain({ suspend: {} }, { onExit: 'hold' }));
  await label.stop(await sandbox.waitForNode(submitted, 'WF', 'Running'));
  await label.terminate(await sandbox.waitForNode(submitted, 'WF.onExit', 'Running'));
  const workflow = await sandbox.completed(submitted);
  expect(workflow.status.message).toBe("Stopped with strategy 'Terminate'");
  expect(nodeOf(workflow, 'WF.onExit').phase).toBe('Failed');
});
