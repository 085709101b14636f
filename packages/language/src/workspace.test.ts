import { describe, expect, test } from 'vitest';
import { Workspace } from './workspace.ts';

const head = (kind, name) => `apiVersion: argoproj.io/v1alpha1\nkind: ${kind}\nmetadata: {name: ${name}}\n`;
const library = `${head('WorkflowTemplate', 'lib')}spec:
  templates:
    - name: ship
      inputs: {parameters: [{name: tag, description: What to ship}]}
      outputs: {parameters: [{name: url, valueFrom: {path: /url}}]}
      container: {image: i, args: ['{{inputs.parameters.tag}}', '{{outputs.parameters.url.path}}']}
`;
const main = `${head('Workflow', 'w')}spec:
  entrypoint: main
  arguments: {parameters: [{name: env, value: env}]}
  templates:
    - name: main
      inputs: {parameters: [{name: env}]}
      dag:
        target: deploy build
        tasks:
          - {name: build, template: build}
          - name: deploy
            depends: build.Succeeded || build-all
            templateRef: {name: lib, template: ship}
            arguments: {parameters: [{name: tag, value: "{{tasks.build.outputs.result}} build"}]}
          - {name: build-all, template: build, when: '{{=workflow.parameters.env == "a"}}'}
          - name: tell
            dependencies: [deploy]
            hooks: {done: {template: build, expression: "tasks['deploy'].status == 'Failed'"}}
            inline:
              container: {image: i, args: ["{{tasks.deploy.outputs.parameters.url}}{{inputs.parameters.env}}"]}
    - name: build
      script: {image: busybox, source: echo build}
`;

/** `‸` marks the cursor. */
function open(marked, others = { lib: library }) {
  const workspace = new Workspace();
  const texts = { ...others, main: marked.replace('‸', '') };
  for (const [name, text] of Object.entries(texts)) workspace.set(name, text);
  return { workspace, texts, at: ['main', marked.indexOf('‸')] as const };
}
function marking(written, replacement, text = main) {
  expect(text).toContain(written);
  return text.replace(written, replacement);
}
const withCursor = (marked, text = main) => marking(marked.replace('‸', ''), marked, text);

describe.each([
  ['LF', (text) => text],
  ['CRLF and a byte-order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('with %s', (_, saved) => {
  test.each([
    [
      'fields on a new line',
      '      script: {',
      '      re‸\n      script: {',
      ['retryStrategy', 'inputs'],
      ['name', 'script'],
    ],
    [
      'fields on an empty line',
      '            depends:',
      '            ‸\n            depends:',
      ['when', 'withItems'],
      ['depends'],
    ],
    [
      'fields of a new item',
      '          - name: tell',
      '          - ‸\n          - name: tell',
      ['name', 'template'],
      [],
    ],
    ['fields in a flow map', '{image: busybox,', '{image: busybox, ‸,', ['command', 'env'], ['image']],
    ["fields of Kubernetes's", '{image: busybox,', '{image: busybox, resources: {‸},', ['limits'], ['image']],
    [
      'fields of an inline template',
      '              container:',
      '              ‸\n              container:',
      ['outputs'],
      ['depends'],
    ],
    ['template names', 'entrypoint: main', 'entrypoint: ‸', ['main', 'build'], ['ship']],
    ["another file's templates", 'template: ship', 'template: s‸', ['ship'], ['build']],
    ['resources', '{name: lib,', '{name: ‸,', ['lib'], ['w']],
    ['tasks in depends', '|| build-all', '|| ‸', ['build', 'build-all', 'tell'], ['deploy']],
    ['results in depends', 'build.Succeeded', 'build.‸', ['Failed', 'AnySucceeded'], ['build']],
    ['tasks in a list', 'dependencies: [deploy]', 'dependencies:\n              - ‸', ['build'], ['tell']],
    ["a template's inputs", '{name: tag, value', '{name: ‸, value', ['tag'], ['env']],
    [
      'the variables of a task',
      '}} build"',
      '}} {{‸"',
      ['tasks.build.outputs.result', 'tasks.build-all.status', 'inputs.parameters.env', 'workflow.parameters.env'],
      ['tasks.tell.status', 'tasks.deploy.status', 'item'],
    ],
    [
      'those of a task that it needs through another',
      'args: ["{{',
      'args: ["{{tasks.‸}}{{',
      ['tasks.build.status', 'tasks.deploy.outputs.parameters.url'],
      [],
    ],
    [
      'those in a block of text',
      '{image: busybox, source: echo build}',
      '\n        source: |\n          echo {{work‸',
      ['workflow.name', 'pod.name'],
      ['tasks.build.status'],
    ],
    ['nothing in plain text', 'echo build', 'echo {{workflow.name}} ‸', [], ['workflow.name']],
  ])('completion offers %s', (_name, written, typed, offered, notOffered) => {
    const { workspace, at } = open(saved(marking(written, typed)));
    const labels = workspace.complete(...at).items.map(({ label }) => label);
    expect(labels).toEqual(expect.arrayContaining(offered));
    expect(labels.filter((label) => notOffered.includes(label))).toEqual([]);
  });

  test.each([
    {
      at: 'name: build\n'.replace('build', 'bu‸ild'),
      to: 'make',
      lines: ['{name: build, template: make}', 'build-all, template: make', '{template: make,', '- name: make'],
    },
    {
      at: '{name: bu‸ild,',
      to: 'make',
      lines: [
        'target: deploy make',
        '{name: make,',
        'make.Succeeded || build-all',
        '{{tasks.make.outputs.result}} build',
      ],
    },
    {
      at: '[dep‸loy]',
      to: 'roll-out',
      lines: ['target: roll-out', 'name: roll-out', '[roll-out]', "tasks['roll-out']", '{{tasks.roll-out.'],
    },
    {
      at: '{name: t‸ag',
      to: 'version',
      lines: ['{name: version, desc', '{{inputs.parameters.version}}', '{name: version, value'],
    },
    {
      at: 'parameters.u‸rl',
      to: 'link',
      lines: ['{name: link, valueFrom: {path: /url}}', 'parameters.link.path', 'parameters.link}}'],
    },
    { at: 'name: l‸ib', to: 'shared', lines: ['{name: shared}', '{name: shared,'] },
    {
      at: 'workflow.parameters.e‸nv',
      to: 'stage',
      lines: ['{name: stage, value: env}', '[{name: stage}]', 'parameters.stage ==', 'parameters.stage}}'],
    },
  ])('renaming at $at changes each use, and nothing else', ({ at: marked, to, lines }) => {
    const { workspace, texts, at } = open(saved(withCursor(marked)), { lib: saved(library) });
    for (const { file, start, end } of workspace.rename(...at, to).toSorted((a, b) => b.start - a.start))
      texts[file] = texts[file].slice(0, start) + to + texts[file].slice(end);
    const changed = `${texts.lib}\n${texts.main}`.split('\n').filter((line) => line.includes(to));
    expect(changed).toEqual(lines.map((line) => expect.stringContaining(line)));
  });
});

test.each([
  ['{name: bu‸ild,', 'tell', 'There is a step "tell" already'],
  ['{name: bu‸ild,', 'a b', 'only letters'],
  ['{name: bu‸ild,', 'no', 'would need quotes'],
  ['{name: e‸nv, value', 'my-env', 'a hyphen would be a minus'],
  ['echo bu‸ild', 'a', 'There is no template'],
])('renaming at %s to %s is refused', (marked, to, says) => {
  const { workspace, at } = open(withCursor(marked));
  expect(() => workspace.rename(...at, to)).toThrow(says);
});

test('a rename is refused if its definition, or a use, may be out of sight', () => {
  const marked = withCursor('template: sh‸ip');
  const rename = ({ workspace, at }) => workspace.rename(...at, 'send');
  expect(() => rename(open(marked, {}))).toThrow('No file of the workspace defines "ship"');
  expect(() => rename(open(marked, { lib: library, other: 'a: [ship' }))).toThrow('other is not valid YAML');
});

test('a definition is found in another file, and says what it is', () => {
  const { workspace, at } = open(withCursor('template: sh‸ip'));
  expect(workspace.definitions(...at)).toMatchObject([{ file: 'lib', start: library.indexOf('ship') }]);
  expect(workspace.hover(...at).text).toBe('container template ship\nImage: i\nInputs: tag\nOutputs: url');
});

test('a field is described', () => {
  const { workspace, at } = open(withCursor('entry‸point'));
  expect(workspace.hover(...at).text).toBe('entrypoint: string\nThe name of the template that runs first.');
});

test('an expression gets a name with a hyphen in brackets', () => {
  const { workspace, at } = open(marking("tasks['deploy'].status", 'tasks.b‸'));
  const { start, items } = workspace.complete(...at);
  expect(at[1] - start).toBe('tasks.b'.length);
  expect(items.find(({ label }) => label === 'tasks.build-all.status').insert).toBe("tasks['build-all'].status");
});

test('a text that is cut off anywhere gets an answer', () => {
  for (let end = 0; end <= main.length; end += 3) {
    const { workspace, at } = open(`${main.slice(0, end)}‸`);
    expect(workspace.complete(...at).start).toBeLessThanOrEqual(end);
    expect(workspace.hover(...at)?.end ?? end).toBe(end);
  }
});
