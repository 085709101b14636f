import { describe, expect, test } from 'vitest';
import { Stage } from '../testing/stage.ts';

const spansOf = (stage) => stage.effects.flatMap(({ kind, input }) => (kind === 'recordSpans' ? input.spans : []));
const named = (stage, name) => spansOf(stage).filter((span) => span.name === name);
const traceparentOf = (pod) => pod.spec.containers.at(-1).env.find(({ name }) => name === 'TRACEPARENT')?.value;
const spec = `
  synchronization: {mutexes: [{name: m}]}
  main: {dag: {tasks: [{name: a, template: ok}, {name: b, template: gate, depends: a}]}}`;

describe.each([{ rebuilds: false }, { rebuilds: true }])('with rebuilds: $rebuilds', (options) => {
  const traced = () => new Stage(spec, { ...options, isTraced: () => true }).play();

  test('the workflow and each node have one span, nested as they are', () => {
    const stage = traced();
    const [root, ...moreRoots] = named(stage, 'workflow');
    const [a, b, dag, ...moreNodes] = named(stage, 'node');
    expect([moreRoots, moreNodes, root.parentId]).toEqual([[], [], undefined]);
    expect(root).toMatchObject({
      attributes: { name: 'wf', namespace: 'ns', phase: 'Failed' },
      end: root.start + 2000,
    });
    expect(dag).toMatchObject({ parentId: root.spanId, attributes: { node_type: 'DAG' } });
    expect(a).toMatchObject({ parentId: dag.spanId, error: undefined, start: root.start, end: root.start + 1000 });
    expect(b).toMatchObject({ parentId: dag.spanId, error: expect.stringContaining('exit code 1') });

    expect(traceparentOf(stage.podOf('a'))).toBe(`00-${root.traceId}-${a.spanId}-01`);
    expect(stage.workflow.metadata.annotations['workflows.argoproj.io/trace-id']).toBe(root.traceId);
    expect(named(stage, 'try_acquire_lock')).toMatchObject([{ attributes: { lock_name: 'ns/Mutex/m' } }]);
    expect(named(stage, 'workflow_phase')).toMatchObject([{ attributes: { phase: 'Running' } }]);
    const ids = spansOf(stage).flatMap(({ spanId }) => spanId ?? []);
    expect(spansOf(stage).filter(({ parentId }) => parentId && !ids.includes(parentId))).toEqual([]);
  });

  test('a step that a request ends has its span, to the millisecond', () => {
    const stage = new Stage('main: {suspend: {}}', { ...options, isTraced: () => true });
    stage.pass(1500).request('resume').play();
    expect(named(stage, 'node').map(({ start, end }) => end - start)).toEqual([1500]);
  });

  test('a manual retry is a new trace', () => {
    const stage = traced().retry().play();
    const [first, second] = named(stage, 'workflow');
    expect(second.traceId).not.toBe(first.traceId);
    expect(second).toMatchObject({ start: first.end + 1000, error: undefined });
    expect(stage.workflow.metadata.annotations['workflows.argoproj.io/trace-id']).toBe(second.traceId);
  });
});

test('a workflow that is not sampled leaves no sign', () => {
  const stage = new Stage(spec, { isTraced: () => false }).play();
  expect([spansOf(stage), traceparentOf(stage.podOf('a'))]).toEqual([[], undefined]);
  expect(stage.workflow.metadata.annotations).not.toHaveProperty(['workflows.argoproj.io/trace-id']);
});
