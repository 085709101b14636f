import { agentKeysAnnotation, ownedByWorkflow, ResultSigner, type AgentTask, type NodeResult } from '@tiphys/core';
import { silentLogger, systemClock } from '@tiphys/kube';
import { mockApi } from '@tiphys/kube/testing';
import { expect, onTestFinished, test } from 'vitest';
import { runAgent } from './agent-loop.ts';
import type { TaskContext, TaskResult, TaskRunner } from './task.ts';

const workflow = { name: 'wf', namespace: 'ns', uid: 'u' };
const task = (attempt: string): AgentTask => ({ attempt, http: { url: '' } });

/** An agent whose tasks end when the test says so, and whose API server the test plays. */
async function startAgent(tasks: Record<string, AgentTask>, nodes: Record<string, NodeResult> = {}, keys?: string[]) {
  const api = await mockApi();
  const stop = new AbortController();
  const runs: (TaskContext & { attempt?: string; end(result: TaskResult): void })[] = [];
  const runner: TaskRunner = ({ attempt }, context) => new Promise((end) => runs.push({ ...context, attempt, end }));
  const settings = { workflow, taskSet: 'wf', pluginKeys: [], plugins: [], leftOut: [], signingKey: keys?.[0] };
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
      annotations: keys && { [agentKeysAnnotation]: keys.map((key) => new ResultSigner(key).publicKey).join() },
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
      return {
        written,
        call,
        accept: (spec: typeof tasks, others = {}) => call.reply(taskSet(spec, { ...others, ...written })),
      };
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
    { nodeId: 'waiting', attemptId: 'u/waiting/1', isResumed: true },
    { nodeId: 'rerun', attemptId: 'u/rerun/2', isResumed: false },
  ]);
});

test("an agent believes only agents' results, and writes its own again over a forged one", async () => {
  const keys = ['1'.repeat(64), '2'.repeat(64)];
  const tasks = { done: task('1'), forgedDone: task('1'), forgedWaiting: task('1') };
  const done = new ResultSigner('2'.repeat(64)).sign('done', { attempt: '1', phase: 'Succeeded' });
  const nodes = { done, forgedDone: done, forgedWaiting: { attempt: '1', phase: 'Running' } } as const;
  const agent = await startAgent(tasks, nodes, keys);
  expect(agent.runs).toMatchObject([
    { nodeId: 'forgedDone', isResumed: false },
    { nodeId: 'forgedWaiting', isResumed: false },
  ]);
  agent.runs[0]?.end({ phase: 'Succeeded', outputs: { result: 'genuine' } });
  const { written, accept } = await agent.nextWrite();
  accept(tasks, { done });
  agent.change(tasks, { done, forgedDone: { ...written.forgedDone, outputs: { result: 'forged' } } });
  expect((await agent.nextWrite()).written).toEqual(written);
});

test("an earlier agent's final result is written again over its late interim one", async () => {
  const keys = ['1'.repeat(64), '2'.repeat(64)];
  const [earlier, own] = [new ResultSigner(keys[1]), new ResultSigner(keys[0])];
  const done = { attempt: '1', phase: 'Succeeded', outputs: { result: 'r' } } as const;
  const agent = await startAgent({ a: task('1') }, { a: earlier.sign('a', done) }, keys);
  agent.change({ a: task('1') }, { a: earlier.sign('a', { attempt: '1', phase: 'Running' }) });
  expect((await agent.nextWrite()).written).toEqual({ a: own.sign('a', done) });
  expect(agent.runs).toEqual([]);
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
