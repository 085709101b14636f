import { labels } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { allNodes, nodeOf, phasesOf, readCase, useSandbox } from './support/index.ts';
import { labelAsker, retryToEnd, stockCliAsker } from './support/requests.ts';
import { inTurn, mended, withMain } from './support/specs.ts';

const sandbox = useSandbox('request-cases');

const allSucceeded = (...names) => Object.fromEntries(names.map((name) => [name, 'Succeeded']));

function reachableFromRoot(workflow) {
  const reached = new Set([workflow.metadata.name]);
  for (const id of reached) for (const child of workflow.status.nodes[id].children ?? []) reached.add(child);
  return reached;
}

describe.for([labelAsker(sandbox), stockCliAsker(sandbox)])('by $by', (asker) => {
  test('retry-nested-dag: what failed and what it held back runs', async () => {
    const failed = await sandbox.run(readCase('retry-nested-dag'));
    expect(phasesOf(failed)).toMatchObject({ WF: 'Failed', right: 'Failed', join: 'Omitted', publish: 'Omitted' });

    const { workflow, ...steps } = await retryToEnd(sandbox, asker, failed, mended);
    expect(workflow.status).toMatchObject({ phase: 'Succeeded', progress: '5/5' });
    expect(phasesOf(workflow)).toEqual(allSucceeded('WF', 'prepare', 'inner', 'left', 'right', 'join', 'publish'));
    expect(steps).toEqual({ kept: ['left', 'prepare'], ran: ['join', 'publish', 'right'] });
    expect(reachableFromRoot(workflow)).toEqual(new Set(allNodes(workflow).map(({ id }) => id)));
  });

  test('retry-exit-handler-when: the exit handler is evaluated afresh', async () => {
    const failed = await sandbox.run(readCase('retry-exit-handler-when'));
    expect(phasesOf(failed)).toMatchObject({ WF: 'Failed', 'on-bad': 'Succeeded', 'on-good': 'Skipped' });

    const { workflow, ran } = await retryToEnd(sandbox, asker, failed, mended);
    expect(workflow.status.phase).toBe('Succeeded');
    expect(phasesOf(workflow)).toEqual({ ...allSucceeded('WF', 'work', 'WF.onExit', 'on-good'), 'on-bad': 'Skipped' });
    expect(ran).toEqual(['on-good', 'work']);
    await sandbox.waitForPods(workflow, (pods) => pods.length === 2);
  });

  test('another parameter takes the other branch of a when', async () => {
    const branch = (name, template, code) => ({ name, template, when: `{{workflow.parameters.code}} == ${code}` });
    const failed = await sandbox.run(withMain({ dag: { tasks: [branch('fast', 'bad', 1), branch('safe', 'ok', 0)] } }));
    const { workflow, ran } = await retryToEnd(sandbox, asker, failed, mended);
    expect(phasesOf(workflow)).toEqual({ WF: 'Succeeded', fast: 'Skipped', safe: 'Succeeded' });
    expect(ran).toEqual(['safe']);
  });

  test('a workflow that was suspended and then stopped runs', async () => {
    const submitted = await sandbox.submit(withMain(inTurn({ a: 'instant' }), { suspend: true }));
    await asker.stop(await sandbox.waitFor(submitted, ({ status }) => status?.phase === 'Running'));
    const { workflow } = await retryToEnd(sandbox, asker, await sandbox.completed(submitted));
    expect(phasesOf(workflow)).toEqual(allSucceeded('WF', 'a'));
  });

  test('retry-node-field-selector: a success is retried only with a selector', async () => {
    const succeeded = await sandbox.run(readCase('retry-node-field-selector'));
    await expect(asker.retry(succeeded)).rejects.toThrow('To retry a succeeded workflow');
    expect((await sandbox.get(succeeded)).status).toEqual(succeeded.status);

    const options = { restartSuccessful: true, nodeFieldSelector: 'displayName=compile' };
    const { workflow, ...steps } = await retryToEnd(sandbox, asker, succeeded, options);
    expect(phasesOf(workflow)).toEqual(phasesOf(succeeded));
    expect(workflow.status.phase).toBe('Succeeded');
    expect(steps).toEqual({ kept: ['docs', 'fetch'], ran: ['compile', 'package', 'ship'] });
  });

  test('retry-override-keeps-fan-out: another parameter does not rerun a loop', async () => {
    const failed = await sandbox.run(readCase('retry-override-keeps-fan-out'));
    const shards = ['shard(0:a)', 'shard(1:b)', 'shard(2:c)'];
    expect(phasesOf(failed)).toEqual({ WF: 'Failed', merge: 'Failed', ...allSucceeded('shard', ...shards) });

    const { workflow, ...steps } = await retryToEnd(sandbox, asker, failed, mended);
    expect(workflow.status.phase).toBe('Succeeded');
    expect(steps).toEqual({ kept: shards, ran: ['merge'] });
  });

  test('retry-task-with-exit-hook: a hook that succeeded does not keep its task from running again', async () => {
    const failed = await sandbox.run(readCase('retry-task-with-exit-hook'));
    expect(phasesOf(failed)).toEqual({ WF: 'Failed', work: 'Failed', 'work.onExit': 'Succeeded' });

    const { workflow, ...steps } = await retryToEnd(sandbox, asker, failed, mended);
    expect(workflow.status.phase).toBe('Succeeded');
    expect(phasesOf(workflow)).toEqual(allSucceeded('WF', 'work', 'work.onExit'));
    expect(steps).toEqual({ kept: [], ran: ['work', 'work.onExit'] });
  });

  test("podgc-after-retry: pod GC takes the first run's pods too", async () => {
    const failed = await sandbox.run(readCase('podgc-after-retry'));
    const isLetGo = ({ metadata }) => metadata.labels[labels.completed] === 'true';
    await sandbox.waitForPods(failed, (pods) => pods.filter(isLetGo).length === 2);

    const { workflow } = await retryToEnd(sandbox, asker, failed, mended);
    expect(workflow.status.phase).toBe('Succeeded');
    expect(nodeOf(workflow, 'early').startedAt).toBe(nodeOf(failed, 'early').startedAt);
    await sandbox.waitForPods(workflow, (pods) => pods.length === 0);
  });

  test('stop-runs-dag-exit-handler: the whole exit handler runs', async () => {
    const holding = await sandbox.waitForNode(
      await sandbox.submit(readCase('stop-runs-dag-exit-handler')),
      'hold',
      'Running',
    );
    await asker.stop(holding);
    const workflow = await sandbox.completed(holding);
    expect(workflow.status).toMatchObject({ phase: 'Failed', message: "Stopped with strategy 'Stop'" });
    expect(phasesOf(workflow)).toEqual({
      WF: 'Failed',
      hold: 'Failed',
      ...allSucceeded('WF.onExit', 'release', 'notify'),
    });
  });

  test('terminate-while-suspended: it ends without a pod', async () => {
    const suspended = await sandbox.waitFor(
      await sandbox.submit(readCase('terminate-while-suspended')),
      ({ status }) => status?.phase,
    );
    await asker.terminate(suspended);
    const workflow = await sandbox.completed(suspended);
    expect(workflow.status).toMatchObject({ phase: 'Failed', message: "Stopped with strategy 'Terminate'" });
    expect(await sandbox.pods(workflow)).toEqual([]);
  });
});
