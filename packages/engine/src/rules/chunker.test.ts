import { findLooseEnds, isChunk, nodeId } from '@tiphys/core';
import { describe, expect, it } from 'vitest';
import { Stage } from '../testing/stage.ts';

const chunking = { from: 4, size: 4 };
const say = `template: say, arguments: { parameters: [{ name: text, value: '{{item}}' }] }`;
const pair = `templates: [{ name: pair, steps: [[{ name: a, template: ok }], [{ name: b, template: ok }]] }]`;
const loop = (count, call = say) => `{ name: each, ${call}, withSequence: { count: ${count} } }`;
const then = (first, second = '{ name: last, template: ok }') => `main: { steps: [[${first}], [${second}]] }`;
const gate = '{ name: last, template: gate }';

const staged = (spec, options = {}) => new Stage(spec, { chunking, ...options });
const wholeOf = (stage) => stage.chunks.whole(stage.workflow).status;
const chunkNodes = (stage) => stage.nodes.filter(isChunk);
const members = (stage) => Object.keys(stage.phases).filter((name) => /^each\(\d+:[^.]*$/.test(name));

describe('a workflow with chunks ends as one without', () => {
  it.each([
    ['a loop among steps', then(loop(24))],
    ['under parallelism', `${then(loop(24))}\nparallelism: 3`],
    ['two loops in one group', then(`${loop(12)}, { name: other, ${say}, withSequence: { count: 12 } }`)],
    ['a loop in a DAG', `main: { dag: { tasks: [${loop(24)}, { name: last, template: ok, depends: each }] } }`],
    ['a loop of calls', `${then(loop(8, 'template: pair'))}\n${pair}`],
    [
      'nested loops',
      `${then(loop(4, 'template: inner'))}\ntemplates: [{ name: inner, steps: [[${loop(10)}]] }]\nparallelism: 4`,
    ],
    ['skipped members', then(loop(24, `${say}, when: '{{item}} % 3 == 0'`))],
    ['members with hooks', then(loop(12, `${say}, hooks: { exit: { template: ok } }`))],
    [
      'a failed member',
      then(loop(24, `template: exit, arguments: { parameters: [{ name: text, value: '{{=item == 5 ? 1 : 0}}' }] }`)),
    ],
    [
      'a condition on the members',
      `main: { dag: { tasks: [${loop(24)}, { name: any, template: ok, depends: each.AnySucceeded }, { name: none, template: ok, depends: each.AllFailed }] } }`,
    ],
  ])('%s', (_, spec) => {
    const plain = new Stage(spec).play();
    for (const rebuilds of [false, true]) {
      const stage = staged(spec, { rebuilds }).play();
      expect(chunkNodes(stage)).not.toEqual([]);
      expect(stage.nodes.length).toBeLessThan(plain.nodes.length);
      expect(stage.started).toEqual(plain.started);
      expect(stage.status.progress).toBe(plain.status.progress);
      expect(wholeOf(stage)).toEqual(plain.status);
    }
  });
});

describe('what stays in the status', () => {
  it('is no more for a loop that is four times as long', () => {
    const [short, long] = [100, 400].map((count) => staged(`${then(loop(count))}\nparallelism: 4`).play());
    expect(long.status.progress).toBe('401/401');
    expect(long.nodes.length).toBeLessThan(Math.max(30, short.nodes.length + 10));
    expect(long.chunks.all.values().some(({ inner }) => inner.length > 0)).toBe(true);
  });

  it.each([
    [
      'the members of a loop whose outputs are read',
      then(
        loop(16),
        `{ name: last, template: say, arguments: { parameters: [{ name: text, value: '{{steps.each.outputs.parameters.text}}' }] } }`,
      ),
    ],
    [
      'steps with global outputs',
      `${then(loop(16, 'template: global'))}
templates: [{ name: global, container: { image: busybox, command: [say, x] }, outputs: { parameters: [{ name: text, globalName: g, valueFrom: { path: /text } }] } }]`,
    ],
    ['steps that have failed', then(loop(16, 'template: fail'))],
  ])('are %s', (_, spec) => {
    expect(members(staged(spec).play())).toHaveLength(16);
  });

  it('is everything while the workflow is small', () => {
    expect(members(staged(then(loop(24)), { chunking: { from: 100, size: 4 } }).play())).toHaveLength(24);
  });
});

describe('a retry', () => {
  async function retried(options, spec = then(loop(24), gate)) {
    const stage = staged(spec).play();
    expect([stage.status.phase, chunkNodes(stage).length > 0]).toEqual(['Failed', true]);
    await stage.chunks.select(stage.workflow, options);
    stage.retry(options).play();
    expect(findLooseEnds(wholeOf(stage))).toEqual([]);
    return stage;
  }
  const mend = { parameters: ['code=0'] };

  it('runs no step in a chunk again', async () => {
    const stage = await retried(mend);
    expect([stage.started, stage.status.progress]).toEqual([['last'], '25/25']);
  });

  it.each([
    ['steps', `steps: [[${loop(12, 'template: ok')}], [{ name: b, template: ok }]]`],
    ['a DAG', `dag: { tasks: [${loop(12, 'template: ok')}, { name: b, template: ok, depends: each }] }`],
  ])('runs none again in a call that the stock CLI has reopened: %s', (_, inner) => {
    const calls = ['p', 'q', 'r', 's'].map((name) => `{ name: ${name}, template: inner }`);
    const spec = `${then(calls.join(), gate)}\ntemplates: [{ name: inner, ${inner} }]`;
    const stage = new Stage(spec, { chunking: { from: 1, size: 1 } }).play();
    const reopened = chunkNodes(stage).flatMap(({ name, boundaryID }) => (/\.\(chunk/.test(name) ? boundaryID : []));
    expect(reopened).not.toEqual([]);
    const before = Object.keys(wholeOf(stage).nodes).sort();
    stage.started.length = 0;
    stage.edit(({ status }) => {
      for (const id of reopened) status.nodes[id].phase = 'Running';
      status.phase = undefined;
    });
    expect(stage.play().started).toEqual(['last']);
    expect(Object.keys(wholeOf(stage).nodes).sort()).toEqual(before);
  });

  it('finds the step that it names in its chunk', async () => {
    const stage = await retried({ ...mend, restartSuccessful: true, nodeFieldSelector: 'displayName=each(2:2)' });
    expect([stage.started, stage.status.progress]).toEqual([['each(2:2)', 'last'], '25/25']);
  });

  it('runs a whole loop again without bringing it back', async () => {
    const stage = await retried({ ...mend, restartSuccessful: true, nodeFieldSelector: 'templateName=say' });
    expect(stage.chunks.selected.inPart.size).toBe(0);
    expect([stage.started.length, stage.status.progress]).toEqual([25, '25/25']);
  });

  it('sees that a new parameter has changed the items of a chunk', async () => {
    const items = (changed) => JSON.stringify(Array.from({ length: 24 }, (_, i) => (i === 1 ? changed : `i${i}`)));
    const spec = `${then(`{ name: each, ${say}, withParam: '{{workflow.parameters.items}}' }`, gate)}
arguments: { parameters: [{ name: code, value: '1' }, { name: items, value: '${items('old')}' }] }`;
    const options = { parameters: ['code=0', `items=${items('new')}`] };
    const [plain, stage] = [new Stage(spec).play().retry(options).play(), await retried(options, spec)];
    expect(stage.started).toEqual(plain.started);
    expect(Object.keys(wholeOf(stage).nodes).sort()).toEqual(Object.keys(plain.status.nodes).sort());
  });
});

describe('two names with one ID', () => {
  const nameOf = (index, item) => `wf[0].each(${index}:${item})`;
  const [first, second] = ['a38679', 'b2496162'];

  it.each([false, true])('are told apart when the first is in a chunk (a new engine each time: %s)', (rebuilds) => {
    expect(nodeId('wf', nameOf(0, first))).toBe(nodeId('wf', nameOf(20, second)));
    const items = [first, ...Array.from({ length: 19 }, (_, index) => index), second];
    const spec = `${then(`{ name: each, ${say}, withItems: ${JSON.stringify(items)} }`)}\nparallelism: 1`;
    const stage = staged(spec, { rebuilds }).play();
    expect(members(stage)).not.toContain(`each(0:${first})`);
    expect(stage.started).toContain(`each(20:${second})~`);
    expect(wholeOf(stage)).toEqual(new Stage(spec).play().status);
  });
});

describe('while the database is down', () => {
  it('steps go on for a while, then wait and say why, and none is lost', () => {
    const failures = { 'saveChunk undefined': { message: 'connection refused', transient: true } };
    const spec = `main: { parallelism: 1, steps: [[${loop(40, 'template: inner')}]] }
templates: [{ name: inner, steps: [[${loop(3)}]] }]`;
    const stage = staged(spec, { failures });
    while (stage.live.length > 0) stage.end(stage.live[0]);
    expect(stage.status).toMatchObject({ phase: 'Running', message: 'Waiting for the database: connection refused' });
    expect(stage.started.length).toBeGreaterThan(20);
    expect(stage.started.length).toBeLessThan(100);

    stage.options.failures = {};
    expect(stage.play().status).toMatchObject({ phase: 'Succeeded', progress: '120/120' });
    expect([stage.status.message, stage.started.length]).toEqual([undefined, 120]);
  });
});

describe('a million steps', () => {
  it.each([
    ['one loop', then('{ name: first, template: ok }', loop(1_000_000))],
    [
      'nested',
      `${then('{ name: first, template: ok }', loop(1000, 'template: inner'))}\ntemplates: [{ name: inner, steps: [[${loop(1000)}]] }]`,
    ],
  ])('are refused before any starts if there is no database: %s', (_, spec) => {
    const { status, started } = new Stage(spec).play();
    expect([status.phase, started]).toEqual(['Error', []]);
    expect(status.message).toContain('Set persistence.nodeStatusOffLoad');
  });

  it('get no node once failFast has ended the loop, but for those that were in line', () => {
    const stage = staged(`main: { failFast: true, parallelism: 2, steps: [[${loop(100_000, 'template: fail')}]] }`);
    expect(stage.play().status.phase).toBe('Failed');
    expect(stage.started).toHaveLength(2);
    expect(stage.nodes.length).toBeLessThan(20_000);
  });
});
