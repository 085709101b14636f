import { cloneJson } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { WorkflowRun } from '../lifecycle/workflow-run.ts';
import { play, Stage } from '../testing/stage.ts';

const inputsOf = (stage, kind) => stage.effects.filter((effect) => effect.kind === kind).map(({ input }) => input);
const samples = (stage) => inputsOf(stage, 'recordMetrics').flatMap(({ ended }) => ended.flatMap((end) => end.samples));
const labels = (stage) => samples(stage).map((sample) => sample.labels);
const fault = (stage) => stage.status.conditions.find(({ type }) => type === 'MetricsError')?.message;

const metrics = (...each) => `metrics: {prometheus: [${each.map((one) => `{help: h, ${one}}`).join(', ')}]}`;
const counter = (...variables) =>
  `name: m, counter: {value: "1"}, labels: [${variables.map((name, index) => `{key: l${index}, value: "{{${name}}}"}`).join()}]`;
const saying = (text, ...each) => `
main:
  container: {image: busybox, command: [say, ${JSON.stringify(text)}]}
  outputs: {parameters: [{name: text, valueFrom: {path: /text}}]}
  ${metrics(...each)}`;

describe.each([{ rebuilds: false }, { rebuilds: true }])('with rebuilds: $rebuilds', (options) => {
  const run = (spec, more = {}) => new Stage(spec, { ...options, ...more }).play();

  test.each([
    ['counter: {value: "{{outputs.result}}"}', { type: 'counter', value: 2.5 }],
    ['gauge: {value: "{{outputs.parameters.text}}"}', { type: 'gauge', value: 2.5 }],
    ['gauge: {value: "2", operation: Add}', { type: 'gauge', value: 2, isChange: true }],
    ['gauge: {value: "2", operation: Sub}', { type: 'gauge', value: -2, isChange: true }],
    ['gauge: {value: "{{duration}}"}', { type: 'gauge', value: 1 }],
    ['gauge: {value: "{{=asFloat(outputs.parameters.text) * 2}}"}', { type: 'gauge', value: 5 }],
    ['histogram: {value: "1e1", buckets: [5, 1, 5]}', { type: 'histogram', value: 10, buckets: [1, 5] }],
  ])('%s is emitted once', (metric, sample) => {
    expect(samples(run(saying('2.5', `name: m, ${metric}`)))).toEqual([
      { name: 'm', help: 'h', labels: {}, ...sample },
    ]);
  });

  test('each member of a loop emits, once its end is stored', () => {
    const stage = run(`
      main: {steps: [[{name: a, template: t, withItems: [0, 3], arguments: {parameters: [{name: p, value: "{{item}}"}]}}]]}
      templates:
        - name: t
          inputs: {parameters: [{name: p}]}
          container: {image: busybox, command: [exit, "{{inputs.parameters.p}}"]}
          ${metrics(counter('inputs.parameters.p', 'status', 'exitCode', 'workflow.name'))}`);
    expect(labels(stage)).toEqual([
      { l0: '0', l1: 'Succeeded', l2: '0', l3: 'wf' },
      { l0: '3', l1: 'Failed', l2: '3', l3: 'wf' },
    ]);
    const emissions = stage.effects.filter(({ kind }) => kind === 'recordMetrics');
    const stored = emissions.flatMap(({ input, stored }) =>
      input.ended.map(({ source }) => stored.nodes[source].phase),
    );
    expect(stored).toEqual(['Succeeded', 'Failed']);
  });

  test('each attempt emits, and the Retry node does not', () => {
    const main = `container: {image: busybox, command: [exit, "1"]}, retryStrategy: {limit: 2}`;
    const stage = run(`main: {${main}, ${metrics(counter('retries'))}}`);
    expect(labels(stage)).toEqual([{ l0: '0' }, { l0: '1' }, { l0: '2' }]);
  });

  test('a cache hit emits, and a skipped step does not', () => {
    const stage = run(`
      main: {steps: [[{name: a, template: t}], [{name: b, template: t}], [{name: c, template: t, when: "false"}]]}
      templates:
        - name: t
          retryStrategy: {limit: 1}
          memoize: {key: k, cache: {configMap: {name: c}}}
          container: {image: busybox, command: [exit, "0"]}
          ${metrics(counter('node.name'))}`);
    expect(stage.started).toEqual(['a(0)']);
    expect(labels(stage)).toEqual([{ l0: 'wf[0].a' }, { l0: 'wf[1].b' }]);
  });

  test("a workflow's metrics see its final result and duration", () => {
    const metric = metrics(counter('workflow.status', 'status', 'workflow.duration'));
    const stage = run(`{main: {steps: [[{name: a, template: ok}]]}, onExit: fail, ${metric}}`);
    expect(labels(stage)).toEqual([{ l0: 'Failed', l1: 'Failed', l2: '2.000000' }]);
  });

  test('a steps template counts the resources of its steps', () => {
    const metric = metrics('name: m, gauge: {value: "{{resourcesDuration.memory}}"}');
    const stage = new Stage(`main: {steps: [[{name: a, template: ok}, {name: b, template: ok}]], ${metric}}`, options);
    stage.pass(100_000).play();
    expect(samples(stage)).toMatchObject([{ value: stage.status.resourcesDuration.memory }]);
  });

  test('a manual retry emits only for what runs again, and clears the condition', () => {
    const stage = run(`
      main: {steps: [[{name: a, template: ok}], [{name: b, template: gate}]]}
      templateDefaults: {${metrics(counter('node.name'), 'name: bad, when: "{{status}} == Failed", gauge: {value: x}')}}`);
    expect(fault(stage)).toContain("metric 'bad'");
    stage.retry().play();
    expect(labels(stage).map(({ l0 }) => l0)).toEqual(['wf[0].a', 'wf[1].b', 'wf', 'wf[1].b', 'wf']);
    expect(fault(stage)).toBeUndefined();
  });

  test('a step that a request ends emits too', () => {
    const stage = run(`main: {suspend: {}, ${metrics(counter('status', 'duration'))}}`);
    stage.pass(3000).request('resume').play().rebuild();
    expect(labels(stage)).toEqual([{ l0: 'Succeeded', l1: '3.000000' }]);
  });

  test('a real-time gauge starts with its step, and ends on its duration', () => {
    const metric = metrics('name: m, gauge: {realtime: true, value: "{{duration}}"}');
    const stage = new Stage(`main: {container: {image: busybox, command: [hang]}, ${metric}}`, options);
    expect(inputsOf(stage, 'startGauges')).toMatchObject([{ source: 'wf', samples: [{ name: 'm', value: 0 }] }]);
    stage.pass(5000).rebuild();
    expect(inputsOf(stage, 'startGauges').at(-1).samples).toMatchObject([{ value: 5 }]);
    expect(samples(stage.end('wf', 0).play())).toMatchObject([{ value: 6 }]);
  });
});

test('`when` comes before the rest, which may not be there', () => {
  const stage = play(saying('1', 'name: m, when: "{{status}} == Failed", gauge: {value: "{{outputs.parameters.no}}"}'));
  expect([samples(stage), fault(stage)]).toEqual([[], undefined]);
});

const gauge = 'gauge: {value: "1"}';
test.each([
  ['abc', 'name: m, gauge: {value: "{{outputs.result}}"}', 'its value must be a number, but is "abc"'],
  ['', 'name: m, gauge: {value: "{{outputs.result}}"}', 'its value must be a number, but is ""'],
  ['1e999', 'name: m, gauge: {value: "{{outputs.result}}"}', 'its value must be a number'],
  ['-1', 'name: m, counter: {value: "{{outputs.result}}"}', 'a counter cannot go down'],
  ['a b', `name: "{{outputs.result}}", ${gauge}`, 'the name "a b" must contain only'],
  ['1', 'name: m, gauge: {value: "{{outputs.parameters.no}}"}', 'outputs.parameters.no'],
  ['1', `name: m, ${gauge}, when: "a ==="`, "Invalid 'when' expression"],
  ['1', `name: m, ${gauge}, labels: [{key: __proto__, value: a}]`, 'keeps the label "__proto__" for itself'],
  ['1', `name: m, ${gauge}, labels: [{key: a, value: a}, {key: a, value: b}]`, 'the label "a" is given twice'],
  ['1', 'name: m, histogram: {value: "1", buckets: [1]}, labels: [{key: le, value: a}]', 'keeps the label "le"'],
  ['1', `name: m, ${gauge}, labels: [{key: a, value: "{{=repeat('a', 3000)}}"}]`, 'limit of 2048 characters'],
  ['1', 'name: m, gauge: {realtime: true, value: "1"}', 'must be {{duration}} or {{workflow.duration}}'],
])('saying "%s", {%s} sets the condition and harms nothing else', (text, metric, cause) => {
  const stage = new Stage(saying(text, metric, `name: good, ${gauge}`)).play();
  expect(fault(stage)).toContain(cause);
  expect(stage.status.phase).toBe('Succeeded');
  expect(samples(stage).map(({ name }) => name)).toEqual(['good']);
});

test('the output is captured only for a metric that reads it', () => {
  const containers = (value) => {
    const stage = new Stage(
      `main: {container: {image: i, command: [hang]}, ${metrics(`name: m, gauge: {value: "${value}"}`)}}`,
    );
    return stage.podOf('wf').spec.containers.length;
  };
  expect([containers('{{duration}}'), containers('{{outputs.result}}')]).toEqual([1, 2]);
});

describe('around the write that ends a workflow', () => {
  const settings = { config: () => ({}), runtime: {}, controllerNamespace: 'argo' };
  function aboutToEnd() {
    const stage = new Stage(`{main: {suspend: {duration: "1"}}, ${metrics(counter())}}`);
    const run = new WorkflowRun(cloneJson(stage.workflow), settings);
    const step = (...observations) => run.step(observations, stage.now + 5000);
    const before = step().effects;
    expect(run.snapshot().workflow.status.phase).toBe('Succeeded');
    return { stage, run, step, before, saved: { kind: 'saved', revision: run.snapshot().revision } };
  }
  const emitted = (effects) => effects.filter(({ kind }) => kind === 'recordMetrics');

  test('nothing is emitted if it never succeeds', () => {
    const { run, before } = aboutToEnd();
    expect(emitted([...before, ...run.close([])])).toEqual([]);
  });

  test('an engine that is dropped just after it still emits', () => {
    const { run, saved } = aboutToEnd();
    expect(emitted(run.close([saved]))).toHaveLength(1);
  });

  test.each([
    ['was stored though its answer was lost', ({ run }) => run.snapshot().workflow],
    ['met a conflict', ({ stage }) => stage.workflow],
  ])('if it %s, the next engine emits once', (_, storedAfter) => {
    const first = aboutToEnd();
    const next = new WorkflowRun(cloneJson(storedAfter(first)), settings, first.run);
    const now = first.stage.now + 5000;
    const effects = [...next.step([], now).effects];
    effects.push(...next.step([{ kind: 'saved', revision: next.snapshot().revision }], now).effects);
    expect(emitted(effects).flatMap(({ input }) => input.ended)).toHaveLength(1);
  });

  test('a metric that the controller refuses is written afterwards', () => {
    const { run, step, saved } = aboutToEnd();
    const { effects, state } = step(saved);
    expect(state).toBe('waiting');
    expect(step({ kind: 'done', id: emitted(effects)[0].id, result: [{ name: 'm', cause: 'no room' }] }).save).toBe(
      'soon',
    );
    expect(fault(run.snapshot().workflow)).toBe("metric 'm' was not emitted: no room");
  });
});
