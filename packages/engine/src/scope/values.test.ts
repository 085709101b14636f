import { describe, expect, test } from 'vitest';
import { commandOf, play } from '../testing/stage.ts';

const passing = (value) => `arguments: {parameters: [{name: text, value: "${value}"}]}`;

describe('variables', () => {
  test.each([
    ['{{workflow.name}}/{{workflow.namespace}}/{{workflow.uid}}', 'wf/ns/uid'],
    ['{{workflow.mainEntrypoint}} {{workflow.priority}} {{workflow.status}}', 'main 0 Running'],
    [
      '{{workflow.creationTimestamp}} {{workflow.creationTimestamp.Y}}-{{workflow.creationTimestamp.j}}',
      '2030-01-01T00:00:00Z 2030-001',
    ],
    ['{{workflow.parameters.json}}', '[{"name":"code","value":"1"}]'],
    ['{{steps.name}} {{steps.a.status}} {{steps.a.exitCode}}', 'b Succeeded 0'],
    ['{{steps.a.outputs.result}} {{steps.a.outputs.parameters.text}}', 'hi hi'],
    ["{{=steps['a'].outputs.result + '!'}}", 'hi!'],
    ['{{helm.value}}', '{{helm.value}}'],
  ])('%s is %s', (text, want) => {
    const stage = play(
      `main: {steps: [[{name: a, template: say, ${passing('hi')}}], [{name: b, template: say, ${passing(text)}}]]}`,
    );
    expect(commandOf(stage.podOf('b'))).toEqual(['say', want]);
  });

  test('in a template that a step has called, steps.name is that step', () => {
    const stage = play(`
      main: {steps: [[{name: outer, template: nested}]]}
      templates:
        - {name: nested, steps: [[{name: inner, template: both, ${passing('{{steps.name}}')}}]]}
        - name: both
          inputs: {parameters: [{name: text}]}
          container: {image: i, command: [say, '{{inputs.parameters.text}} {{steps.name}}']}`);
    expect(commandOf(stage.podOf('outer.inner'))).toEqual(['say', 'outer inner']);
  });

  test("a step's output is data, never a tag", () => {
    const stage = play(`
      main:
        steps:
          - - {name: a, template: say, ${passing("{{='{' + '{workflow.uid}' + '}'}}")}}
          - - {name: b, template: say, ${passing('{{steps.a.outputs.result}}')}}`);
    expect(commandOf(stage.podOf('b'))).toEqual(['say', '{{workflow.uid}}']);
  });

  test('a parameter may use other globals, and may come from a ConfigMap', () => {
    const spec = `
      arguments:
        parameters:
          - {name: code, value: '0'}
          - {name: path, value: '{{workflow.name}}/{{workflow.parameters.last}}'}
          - {name: last, value: end}
          - {name: colour, valueFrom: {configMapKeyRef: {name: settings, key: colour}}}
      main: {steps: [[{name: a, template: say, ${passing('{{workflow.parameters.path}} {{workflow.parameters.colour}}')}}]]}`;
    expect(play(spec, { configMaps: { settings: { data: { colour: 'red' } } } }).input('a')).toBe('wf/end red');
    expect(play(spec).status).toMatchObject({
      phase: 'Error',
      message: expect.stringContaining('ConfigMap ns/settings does not exist'),
    });
  });

  test('a result is captured only if something reads it', () => {
    const stage = play(
      `main: {steps: [[{name: a, template: ok}, {name: b, template: ok}], [{name: c, template: ok, when: '"{{=steps.a.outputs.result ?? 1}}" != x'}]]}`,
    );
    expect(['a', 'b'].map((name) => stage.podOf(name).spec.containers.length)).toEqual([2, 1]);
  });
});

describe('the output of a skipped step', () => {
  test.each([
    { name: 'takes its default', producer: 'defaulted', value: '{{steps.a.outputs.parameters.text}}', want: 'own' },
    {
      name: "gives way to the input's default",
      producer: 'say',
      value: '{{steps.a.outputs.parameters.text}}',
      want: '',
    },
    {
      name: 'is nil in an expression',
      producer: 'say',
      value: "{{=steps.a.outputs.parameters.text ?? 'none'}}",
      want: 'none',
    },
  ])('$name', ({ producer, value, want }) => {
    const stage = play(`
      main: {steps: [[{name: a, template: ${producer}, when: 'false'}], [{name: b, template: say, ${passing(value)}}]]}
      templates:
        - {name: defaulted, container: {image: i, command: [say]}, outputs: {parameters: [{name: text, valueFrom: {path: /t, default: own}}]}}`);
    expect(stage.input('b')).toBe(want);
  });

  test('is an error inside other text', () => {
    const stage = play(
      `main: {steps: [[{name: a, template: say, when: 'false'}], [{name: b, template: say, ${passing('x {{steps.a.outputs.result}}')}}]]}`,
    );
    expect(stage.node('b')).toMatchObject({ phase: 'Error', message: expect.stringContaining('its step did not run') });
  });
});

describe('outputs of a template', () => {
  const spec = `
    main:
      steps:
        - - {name: pick, template: pick}
        - - name: use
            template: use
            arguments:
              parameters: [{name: text, value: '{{steps.pick.outputs.parameters.side}} {{workflow.outputs.parameters.chosen}}'}]
              artifacts: [{name: in, from: '{{steps.pick.outputs.artifacts.file}}', subPath: part}]
    templates:
      - name: pick
        steps: [[{name: heads, template: write, when: 'false'}, {name: tails, template: write}]]
        outputs:
          parameters:
            - {name: side, globalName: chosen, valueFrom: {expression: "steps.heads.status == 'Skipped' ? 'tails' : 'heads'"}}
          artifacts:
            - {name: file, fromExpression: 'steps.heads.outputs.artifacts.file ?? steps.tails.outputs.artifacts.file'}
      - {name: write, container: {image: i, command: [say]}, outputs: {artifacts: [{name: file, path: /file}]}}
      - name: use
        inputs: {parameters: [{name: text}], artifacts: [{name: in, path: /in}, {name: extra, path: /extra, optional: true}]}
        container: {image: i, command: [exit, '0']}`;

  test('are drawn from its steps, and published under their global names', () => {
    const stage = play(spec);
    expect(stage.input('use')).toBe('tails tails');
    expect(stage.status.outputs).toEqual({ parameters: [{ name: 'chosen', value: 'tails' }] });
    expect(stage.node('use').inputs.artifacts).toEqual([
      { name: 'in', path: '/in', s3: { key: `${stage.podOf('pick.tails').metadata.name}/file/part` } },
      { name: 'extra', path: '/extra', optional: true },
    ]);
  });
});

test.each([
  ['steps', 'steps: [[STEP]]'],
  ['tasks', 'dag: {tasks: [STEP]}'],
])("%s.name of a loop's member has its index and item", (root, body) => {
  const stage = play(`
    main: {${body.replace('STEP', '{name: each, template: named, withItems: [x.1]}')}}
    templates: [{name: named, container: {image: i, command: [say, '{{${root}.name}}']}}]`);
  expect(commandOf(stage.podOf('each(0:x.1)'))).toEqual(['say', 'each(0:x.1)']);
});

test.each([
  { input: 'archive: {none: {}}', argument: '' },
  { input: 'subPath: sub', argument: '' },
  { input: "s3: {key: '{{steps.gone.id}}'}", argument: '' },
  { input: '', argument: 'archive: {zip: {}}' },
])('an artifact that is passed in keeps its key and its form: %j', ({ input, argument }) => {
  const passed = `{name: in, from: '{{steps.a.outputs.artifacts.file}}', ${argument}}`;
  const stage = play(`
    main: {steps: [[{name: a, template: make}], [{name: b, template: use, arguments: {artifacts: [${passed}]}}]]}
    templates:
      - {name: make, container: {image: i, command: [say]}, outputs: {artifacts: [{name: file, path: /file}]}}
      - {name: use, container: {image: i, command: [say]}, inputs: {artifacts: [{name: in, path: /in, mode: 0o700, ${input}}]}}`);
  const [{ s3 }] = stage.node('a').outputs.artifacts;
  expect(stage.node('b').inputs.artifacts).toEqual([{ name: 'in', path: '/in', mode: 0o700, s3 }]);
});

test('an exit hook gets an empty value for an output that its step failed to write', () => {
  const hook = `{template: say, ${passing('[{{steps.a.outputs.parameters.report}}]')}}`;
  const stage = play(`
    main: {steps: [[{name: a, template: broken, hooks: {exit: ${hook}}}]]}
    templates:
      - {name: broken, container: {image: i, command: [exit, '1']}, outputs: {parameters: [{name: report, valueFrom: {path: /r}}]}}`);
  expect(stage.input('a.onExit')).toBe('[]');
});

test('a failed workflow names the innermost step that failed, and why', () => {
  const stage = play(`
    main: {dag: {tasks: [{name: etl, template: inner}]}}
    templates: [{name: inner, steps: [[{name: load, template: exit, withItems: [0, 3], ${passing('{{item}}')}}]]}]`);
  expect(stage.status.message).toBe(
    `child '${stage.node('etl').id}' failed: step 'load(1:3)': main: Error (exit code 3)`,
  );
});
