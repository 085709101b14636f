import { ownedByWorkflow, type AgentTask, type NodeResult } from '@tiphys/core';
import { silentLogger, systemClock } from '@tiphys/kube';
import { mockApi } from '@tiphys/kube/testing';
import { expect, onTestFinished, test } from 'vitest';
import { runAgent } from './agent-loop.ts';
import type { TaskContext, TaskResult, TaskRunner } from './task.ts';

const workflow = { name: 'wf', namespace: 'ns', uid: 'u' };
const task = (attempt: string): AgentTask => ({ attempt, http: { url: '' } });

/** An agent whose tasks end when the test says so, and whose API server the test plays. */
async function startAgent(tasks: Record<string, AgentTask>, nodes: Record<string, NodeResult> = {}) {
  const api = await mockApi();
  const stop = new AbortController();
  const runs: (TaskContext & { attempt?: string; end(result: TaskResult): void })[] = [];
  const runner: TaskRunner = ({ attempt }, context) => new Promise((end) => runs.push({ ...context, attempt, end }));
  const settings = { workflow, taskSet: 'wf', pluginKeys: [], plugins: [], leftOut: [] };
  const runners = { http: runner, plugin: runner, resource: runner };
  const running = runAgent(
    { client: api.client, clock: systemClock, logger: silentLogger, settings, runners },
    stop.signal,
  );
  onTestFinished(async () => {
    stop.abort();
    await running;
    await api[Symbol.asyncDispose]();
  });

  let version = 0;
  const taskSet = (spec: typeof tasks, status: typeof nodes = {}) => ({
    metadata: {
      name: 'wf',
      namespace: 'ns',
      uid: 'set',
      resourceVersion: String(++version),
      ownerReferences: [ownedByWorkflow(workflow)],
    },
    spec: { tasks: spec },
    status: { nodes: status },
  });
  (await api.next()).reply({});
  (await api.next()).reply({ metadata: { resourceVersion: '1' }, items: [taskSet(tasks, nodes)] });
  const watch = await api.next();
  return {
    runs,
    change: (spec: typeof tasks, status?: typeof nodes) => watch.emit('MODIFIED', taskSet(spec, status)),
    async nextWrite() {
      const call = await api.next();
      const [guard, ...additions] = JSON.parse(call.body);
      expect(guard).toEqual({ op: 'test', path: '/metadata/uid', value: 'set' });
      const written: typeof nodes = Object.fromEntries(additions.map(({ path, value }) => [path.split('/')[3], value]));
      return { written, call, accept: (spec: typeof tasks) => call.reply(taskSet(spec, written)) };
    },
  };
}

test('a restarted agent skips what is finished and resumes what was reported', async () => {
  const agent = await startAgent(
    { done: task('1'), waiting: task('1'), rerun: task('2') },
    {
      done: { attempt: '1', phase: 'Failed' },
      waiting: { attempt: '1', phase: 'Running' },
      rerun: { attempt: '1', phase: 'Failed' },
    },
  );
  expect(agent.runs).toMatchObject([
    { nodeId: 'waiting', isResumed: true },
    { nodeId: 'rerun', isResumed: false },
  ]);
});

test('a task that is replaced is abandoned, and only the new attempt is reported', async () => {
  const agent = await startAgent({ a: task('1') });
  agent.change({ a: task('2') });
  await expect.poll(() => agent.runs.length).toBe(2);
  expect(agent.runs[0]?.signal.aborted).toBe(true);
  agent.runs[1]?.end({ phase: 'Succeeded' });
  agent.runs[0]?.end({ phase: 'Failed' });
  const { written } = await agent.nextWrite();
  expect(written).toEqual({ a: { attempt: '2', phase: 'Succeeded' } });
});

test('a result is written again after a failed write, and after it is lost', async () => {
  const tasks = { a: task('1') };
  const agent = await startAgent(tasks);
  agent.runs[0]?.end({ phase: 'Succeeded' });
  (await agent.nextWrite()).call.fail(500, 'InternalError');
  (await agent.nextWrite()).accept(tasks);
  agent.change(tasks, {});
  expect((await agent.nextWrite()).written).toMatchObject({ a: { phase: 'Succeeded' } });
  expect(agent.runs).toHaveLength(1);
});

test('a result waits for room in the status, and one that can never fit fails its step', async () => {
  const tasks = { a: task('1'), b: task('1'), huge: task('1') };
  const agent = await startAgent(tasks);
  const sized = (kib: number): TaskResult => ({ phase: 'Succeeded', outputs: { result: 'x'.repeat(kib * 1024) } });
  for (const [index, kib] of [300, 300, 400].entries()) agent.runs[index]?.end(sized(kib));
  const first = await agent.nextWrite();
  expect(Object.keys(first.written)).toEqual(['a', 'huge']);
  expect(first.written.huge).toMatchObject({
    phase: 'Failed',
    message: expect.stringContaining('the limit is 320 KiB'),
  });
  first.accept(tasks);
  agent.change({ b: task('1') });
  expect(Object.keys((await agent.nextWrite()).written)).toEqual(['b']);
});
