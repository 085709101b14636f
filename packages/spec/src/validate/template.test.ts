import { describe, expect, test } from 'vitest';
import { CALLEES, problemsOf, resourceOf, workflowOf } from './testing/problems.ts';

const BOX = 'container: {image: busybox}';
const echo = (text: string) => `container: {image: busybox, args: ["${text}"]}`;
const take = (value: string) => `template: take, arguments: {parameters: [{name: text, value: "${value}"}]}`;
const dag = (...tasks: string[]) => `dag: {tasks: [${tasks.map((task) => `{${task}}`).join()}]}`;
const steps = (...groups: string[]) => `steps: [${groups.map((step) => `[{${step}}]`).join()}]`;
const step = (fields: string) => steps(`name: a, template: run, ${fields}`);
const output = (fields: string) => `outputs: {parameters: [{name: out, ${fields}}]}`;

describe('accepts', () => {
  test.each([
    echo(
      '{{pod.name}} {{workflow.creationTimestamp.Y}} {{workflow.outputs.parameters.shared}} {{retries}} {{ .Values }}',
    ),
    `inputs: {artifacts: [{name: a, path: /a, optional: true}]}, ${echo('{{inputs.artifacts.a.path}} {{inputs.parameters}}')}`,
    `podSpecPatch: '{}', container: {command: [ls]}`,
    steps(
      'name: a, template: give',
      `name: b, ${take('{{steps.a.outputs.parameters.answer}} {{steps.a.outputs.result}}')}`,
    ),
    steps('name: a, template: give, withItems: [1]', `name: b, ${take('{{steps.a.outputs.parameters}}')}`),
    steps(`name: a, withItems: [{os: linux}], ${take('{{item}} {{item.os}}')}`),
    steps(`name: a, withParam: '[]', ${take('{{item.anything}}')}`),
    steps('name: a, template: "{{workflow.name}}"', `name: b, ${take('{{steps.a.outputs.parameters.anything}}')}`),
    steps('name: again, template: main'),

    `${BOX}, outputs: {artifacts: [{name: "of-{{workflow.name}}", path: /a}]}`,
    steps(`name: a, template: give, hooks: {exit: {${take('{{steps.a.outputs.parameters.answer}}')}}}`),
    steps(`name: a, withItems: [{x: 1}], inline: {${echo('{{item.x}} {{pod.name}}')}}`),
    dag(
      'name: a, template: give',
      'name: b, template: run, depends: a',
      `name: c, depends: b, ${take('{{tasks.a.id}}')}`,
    ),
    dag('name: a, template: run, withSequence: {count: 2}', 'name: b, template: run, depends: a.AnySucceeded'),
    `${dag('name: a, template: give')}, ${output(`valueFrom: {expression: "tasks['a'].outputs.parameters.answer"}`)}`,
    echo("{{=inputs.parameters.missing ?? 'fallback'}}"),
    `suspend: {duration: "20"}, ${output('valueFrom: {supplied: {}}')}`,
  ])('%s', (main) => {
    expect(problemsOf([workflowOf(main)], { lint: true })).toEqual([]);
  });
});

describe('refuses', () => {
  test.each([
    ['daemon: true', ': template type unspecified'],
    [`${BOX}, suspend: {}`, ': multiple template types specified: container and suspend'],
    ['script: {source: ls}', '.script.image: may not be empty'],
    [`${BOX}, parallelism: 2`, '.parallelism: parallelism is only valid for steps and dag'],
    [`${BOX}, activeDeadlineSeconds: soon`, '.activeDeadlineSeconds: must be a whole number'],
    [`${BOX}, timeout: 2d`, '.timeout: invalid duration "2d"'],
    [`${step('')}, timeout: 1m`, '.timeout: timeout is only valid for leaf templates'],
    [
      `${BOX}, retryStrategy: {retryPolicy: OnFailures}`,
      `.retryStrategy.retryPolicy: 'OnFailures' is not a valid RetryPolicy. Did you mean "OnFailure"?`,
    ],
    [`${BOX}, synchronization: {semaphores: [{}]}`, '.synchronization.semaphores[0]: a semaphore needs exactly one'],
    [`${BOX}, sidecars: [{name: s}, {name: s}]`, ".sidecars[1].name: 's' is not unique"],

    [`${BOX}, inputs: {parameters: [{name: a.b, value: x}]}`, ".inputs.parameters[0].name: 'a.b' is invalid"],
    [`${BOX}, inputs: {artifacts: [{name: a, optional: true}]}`, '.inputs.artifacts[0]: path not specified'],
    [
      `${BOX}, inputs: {artifacts: [{name: a, path: /a, from: x}]}`,
      '.inputs.artifacts[0].from: from not valid in inputs',
    ],
    [
      'container: {image: i, volumeMounts: [{name: v, mountPath: /a}]}, inputs: {artifacts: [{name: a, path: /a, raw: {}}]}',
      ".inputs.artifacts[0].path: '/a' already mounted in volumeMounts.v",
    ],
    [`${BOX}, ${output('')}`, '.outputs.parameters[0]: does not have valueFrom or value'],
    [
      `${BOX}, ${output('valueFrom: {parameter: x}')}`,
      '.outputs.parameters[0].valueFrom.parameter: path must be specified for container',
    ],
    [
      `${BOX}, ${output('valueFrom: {path: /a, jqFilter: .}')}`,
      '.outputs.parameters[0].valueFrom: multiple valueFrom types',
    ],
    [
      `${step('')}, ${output('valueFrom: {parameter: "{{steps.b.id}}"}')}`,
      '.outputs.parameters[0].valueFrom.parameter: failed to resolve {{steps.b.id}}',
    ],

    [
      `inputs: {parameters: [{name: message, value: x}]}, ${echo('{{inputs.parameters.mesage}}')}`,
      '.container.args[0]: failed to resolve {{inputs.parameters.mesage}}. Did you mean "inputs.parameters.message"?',
    ],
    [
      echo('{{workflow.parameters.size}}'),
      '.container.args[0]: failed to resolve {{workflow.parameters.size}}. Declare it under spec.arguments',
    ],
    [
      echo('{{workflow.nmae}}'),
      '.container.args[0]: failed to resolve {{workflow.nmae}}. Did you mean "workflow.name"?',
    ],
    [
      echo('{{workflow.outputs.parameters.sharde}}'),
      '.container.args[0]: failed to resolve {{workflow.outputs.parameters.sharde}}. Did you mean "shared"?',
    ],
    [echo('{{=asint(1)}}'), '.container.args[0]: unknown function asint, at 1:1 of `▶asint(1)`. Did you mean "asInt"?'],
    [`${BOX}, nodeSelector: {"{{steps.a.id}}": x}`, '.nodeSelector.{{steps.a.id}}: failed to resolve'],

    [steps('name: a, template: rnu'), `.steps[0][0].template: template name 'rnu' undefined. Did you mean "run"?`],
    [steps('name: a'), '.steps[0][0]: needs one of template, templateRef and inline'],
    [steps('name: a_b, template: run'), ".steps[0][0].name: 'a_b' is invalid"],
    [steps('name: a, template: run', 'name: a, template: run'), ".steps[1][0].name: 'a' is not unique"],
    [
      steps('name: a, template: take, arguments: {parameters: [{name: txt, value: x}]}'),
      '.steps[0][0]: inputs.parameters.text was not supplied. Is the argument "txt" meant to be "text"?',
    ],
    [
      step('arguments: {parameters: [{name: p}]}'),
      '.steps[0][0].arguments.parameters[0]: p.value or p.valueFrom is required',
    ],
    [
      step('arguments: {artifacts: [{name: f}]}'),
      '.steps[0][0].arguments.artifacts[0]: f.from, artifact location, or key is required',
    ],
    [
      step('when: "{{steps.a.status}} == x"'),
      ".steps[0][0].when: failed to resolve {{steps.a.status}}. Step 'a' must be in an earlier group",
    ],
    [
      steps('name: a, template: give', 'name: b, template: run, when: "{{steps.a.outputs.parameters.anser}}"'),
      '.steps[1][0].when: failed to resolve {{steps.a.outputs.parameters.anser}}. Did you mean "outputs.parameters.answer"?',
    ],
    [
      step('withItems: [{os: x}], when: "{{item.oss}}"'),
      '.steps[0][0].when: failed to resolve {{item.oss}}. Did you mean "item.os"?',
    ],
    [step("withItems: [1], withParam: '[]'"), '.steps[0][0].withParam: only one of withItems, withParam, withSequence'],
    [step('withParam: "a, b"'), '.steps[0][0].withParam: withParam value could not be parsed as a JSON list'],
    [step('withSequence: {count: 1, end: 2}'), '.steps[0][0].withSequence: only one of count or end'],
    [step('withSequence: {count: 1000000000}'), '.steps[0][0].withSequence: has 1000000000 items, and the limit is'],
    [step('hooks: {running: {template: run}}'), '.steps[0][0].hooks.running: Expression required'],
    [step('onExit: take'), '.steps[0][0].onExit: inputs.parameters.text was not supplied'],
    [steps('name: a, inline: {container: {}}'), '.steps[0][0].inline.container.image: may not be empty'],

    ['dag: {tasks: []}', '.dag: must have at least one task'],
    [
      'dag: {target: biuld, tasks: [{name: build, template: run}]}',
      `.dag.target: target 'biuld' is not defined. Did you mean "build"?`,
    ],
    [
      dag('name: build, template: run', 'name: b, template: run, dependencies: [biuld]'),
      `.dag.tasks[1].dependencies[0]: dependency 'biuld' not defined. Did you mean "build"?`,
    ],
    [dag('name: a, template: run, depends: a'), '.dag.tasks[0].depends: dependency cycle detected: a->a'],
    [
      dag(
        'name: z, template: run, depends: a',
        'name: a, template: run, depends: b',
        'name: b, template: run, depends: a',
      ),
      '.dag.tasks[1].depends: dependency cycle detected: a->b->a',
    ],
    [
      dag('name: a, template: run', 'name: b, template: run, depends: a.Fail'),
      ".dag.tasks[1].depends: task result 'Fail' for task 'a' is invalid",
    ],
    [
      dag('name: a, template: run', 'name: b, template: run, depends: a.AllFailed'),
      ".dag.tasks[1].depends: task result 'AllFailed'",
    ],
    [
      dag('name: a, template: run', 'name: b, template: run, depends: a', 'name: c, template: run, dependencies: [a]'),
      ".dag.tasks[2].dependencies: cannot use both 'depends' and 'dependencies'",
    ],
    [
      dag('name: a, template: run', 'name: b, template: run, depends: a, continueOn: {failed: true}'),
      ".dag.tasks[1].continueOn: cannot use 'continueOn'",
    ],
    [
      dag('name: a, template: run', 'name: b, template: run, when: "{{tasks.a.id}}"'),
      ".dag.tasks[1].when: failed to resolve {{tasks.a.id}}: missing dependency 'a'",
    ],

    [
      'containerSet: {containers: [{name: a, dependencies: [a]}]}',
      '.containerSet.containers[0].dependencies[0]: dependency cycle detected',
    ],
    [
      `containerSet: {containers: [{name: a}]}, ${output('valueFrom: {path: /a}')}`,
      '.containerSet.containers: must have a container named "main"',
    ],
    ['resource: {action: make, manifest: "kind: Pod"}', '.resource.action: '],
    [
      'resource: {action: create, manifestFrom: {artifact: {name: m}}}',
      ".resource.manifestFrom.artifact.name: artifact 'm' is not an input",
    ],
    [
      `resource: {action: get, flags: [pod, a]}, ${output('valueFrom: {jsonPath: "{.a"}')}`,
      '.outputs.parameters[0].valueFrom.jsonPath: expected "}"',
    ],
    [
      'http: {url: u, successCondition: "asInt(response.body) > 1"}',
      '.http.successCondition: asInt is not available here',
    ],
    ['plugin: {a: {}, b: {}}', '.plugin: must be a map with exactly one key'],
    ['data: {source: {}}', '.data.source: needs artifactPaths'],
    ['suspend: {}, timeout: 1m', '.timeout: a suspend template does not support timeout'],
    [
      step('arguments: {parameters: [{name: p, default: x}]}'),
      '.steps[0][0].arguments.parameters[0]: p.value or p.valueFrom is required',
    ],
    [
      step('arguments: {parameters: [{name: p, valueFrom: {expression: "1"}}]}'),
      '.steps[0][0].arguments.parameters[0].valueFrom.expression: is only for outputs',
    ],
    ['suspend: {duration: forever}', '.suspend.duration: invalid duration'],
  ])('%s', (main, problem) => {
    expect(problemsOf([workflowOf(main)])).toEqual([expect.stringContaining(`spec.templates[0]${problem}`)]);
  });

  test.each([
    ['{name: my-metric, help: h, counter: {value: "1"}}', "metric name 'my-metric' is invalid"],
    ['{name: m, counter: {value: "1"}}', 'must contain a help string'],
    ['{name: m, help: h}', 'needs exactly one of counter, gauge, histogram'],
    ['{name: m, help: h, gauge: {value: "{{resourcesDuration.cpu}}", realtime: true}}', 'cannot be used in real-time'],
  ])('the metric %s', (metric, problem) => {
    expect(problemsOf([workflowOf(`${BOX}, metrics: {prometheus: [${metric}]}`)])[0]).toContain(problem);
  });
});

describe('only lint reports', () => {
  test.each([
    [echo('{{=inputs.parameters.size}}'), 'failed to resolve {{inputs.parameters.size}}'],
    [echo('{{workflows.name}}'), 'Did you mean "workflow.name"?'],
    [`${BOX}, inputs: {artifacts: [{name: a, path: /a, mode: 755, raw: {}}]}`, 'An octal mode begins with 0'],
    [`${BOX}, inputs: {artifacts: [{name: a, path: /a, raw: {}, s3: {key: k}}]}`, 'has more than one location'],
    [step('when: a-b == c'), "Invalid 'when' expression"],
  ])('%s', (main, problem) => {
    expect(problemsOf([workflowOf(main)])).toEqual([]);
    expect(problemsOf([workflowOf(main)], { lint: true })).toEqual([expect.stringContaining(problem)]);
  });
});

describe('size', () => {
  const SIZE = 10_000;
  const workflowWith = (...templates: object[]) =>
    resourceOf('Workflow', { entrypoint: 'main', templates: [...templates, ...CALLEES] });
  const chainOf = (fields: (index: number) => object) => {
    const tasks = Array.from({ length: SIZE }, (_, index) => ({
      name: `t${index}`,
      template: 'run',
      ...(index > 0 && { depends: `t${index - 1}` }),
      ...fields(index),
    }));
    return workflowWith({ name: 'main', dag: { tasks } });
  };

  test('in a long chain, a task may read any task before it and none after', () => {
    const reads = (index: number) => (index === 7000 ? 7001 : index >> 1);
    const workflow = chainOf((index) => (index > 0 ? { when: `{{tasks.t${reads(index)}.status}} == x` } : {}));
    expect(problemsOf([workflow])).toEqual([
      expect.stringContaining("missing dependency 't7001'. Make 't7000' depend on it."),
    ]);
  });

  test('a long cycle is shown in short', () => {
    const workflow = chainOf((index) => (index === 0 ? { depends: `t${SIZE - 1}` } : {}));
    expect(problemsOf([workflow])).toEqual([expect.stringMatching(/cycle detected: t0->t9999->.{0,200}->…->t0/)]);
  });

  test('errors stop at the limit', () => {
    expect(problemsOf([chainOf(() => ({ template: 'nope' }))])).toHaveLength(100);
  });

  test('a long chain of calls needs no stack', () => {
    const templates = Array.from({ length: SIZE }, (_, index) => ({
      name: index === 0 ? 'main' : `t${index}`,
      steps: [[{ name: 'next', template: `t${index + 1}` }]],
    }));
    expect(problemsOf([workflowWith(...templates)])).toEqual([expect.stringContaining("'t10000' undefined")]);
  });
});
