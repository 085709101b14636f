import { frame } from '@tiphys/step-protocol';
import { describe, expect, test } from 'vitest';
import { play, Stage } from '../testing/stage.ts';
import { containerOf, exited, plan, reported, running, variableOf, withStates } from './testing/pods.ts';

const jobOf = (pod) => JSON.parse(variableOf(containerOf(pod, 'wait'), 'TIPHYS_STEP'));
const exits = [{ container: 'main', code: 0, ending: 'ran' }];
const ending = (wait) => (pod) => ({ ...withStates(pod, { main: exited(0), wait }), ended: true });

describe('a result that was too large to keep', () => {
  const leftOut = ending(
    reported({ exits, outputs: { parameters: [{ name: 'text', value: 'kept' }] }, resultLeftOut: 'it is large' }),
  );
  const spec = (reader, writer = '') => `
    main:
      dag:
        tasks:
          - { name: a, template: say, ${writer} }
          - { name: b, template: say, depends: a, ${reader} }`;
  const reading = (value, when = '1 == 1') =>
    `when: "${when}", arguments: { parameters: [{ name: text, value: "${value}" }] }`;
  const result = '{{tasks.a.outputs.result}}';

  test('fails its own step only if it is sure to be read', () => {
    const sure = new Stage(spec(`arguments: { parameters: [{ name: text, value: "${result}" }] }`));
    expect(jobOf(sure.podOf('a')).resultIsOptional).toBeUndefined();
    expect(jobOf(new Stage(spec(reading(result))).podOf('a')).resultIsOptional).toBe(true);
  });

  test.each([
    ['its reader is skipped', reading(result, '1 == 2')],
    ['another branch is taken', reading('{{= true ? tasks.a.outputs.parameters.text : tasks.a.outputs.result }}')],
  ])('harms nothing if %s', (_, reader) => {
    const stage = play(spec(reader), {}, (each) => each.setPod('a', leftOut));
    expect([stage.status.phase, stage.node('a').message]).toEqual([
      'Succeeded',
      'the result was not kept: it is large',
    ]);
  });

  test.each([
    ['an input with a default', reading(result), '', 'a'],
    ['an expression with a default', reading("{{= tasks.a.outputs.result ?? 'none' }}"), '', 'a'],
    ["a loop's results", reading(result), 'withItems: [x]', 'a(0:x)'],
  ])('is not taken as absent by %s', (_, reader, writer, pod) => {
    const stage = play(spec(reader, writer), {}, (each) => each.setPod(pod, leftOut));
    expect(stage.node('b')).toMatchObject({
      phase: 'Error',
      message: expect.stringMatching(/cannot be read: it is large/),
    });
    expect(stage.started).toEqual([pod]);
  });
});

test('a step that is stopped as it saves keeps its outputs and exit code, and names the rest', () => {
  const outputs = { parameters: [{ name: 'text', value: 'kept' }] };
  const message = frame('json', JSON.stringify({ isInterim: true, exits, outputs, unsaved: ['output artifact big'] }));
  const stage = new Stage('main: { steps: [[{ name: a, template: say }]] }');
  stage.setPod('a', (pod) => withStates(pod, { main: exited(0), wait: running }));
  const [[name, pod]] = stage.pods;
  stage.pods.set(name, ending(exited(137, { message }))(pod));
  stage.edit((workflow) => (workflow.spec.shutdown = 'Stop')).play();
  expect(stage.node('a')).toMatchObject({
    message: expect.stringMatching(/\. Not saved: output artifact big$/),
    outputs: { ...outputs, exitCode: '0' },
  });
});

describe('a value of 1 MiB reaches a step', () => {
  const value = 'é"'.repeat(349_526);
  const quoted = JSON.stringify(value);

  /** What the executor reads from these files of its own. */
  function contentOf({ pod, configMaps }, files) {
    const parts = files.map((file) => {
      const { name } = containerOf(pod, 'wait').volumeMounts.find(({ mountPath }) => file === `${mountPath}/part`);
      const { configMap } = pod.spec.volumes.find((volume) => volume.name === name);
      return Buffer.from(configMaps.find(({ metadata }) => metadata.name === configMap.name).binaryData.part, 'base64');
    });
    expect(Math.max(...parts.map(({ length }) => length))).toBe(2 ** 20);
    return Buffer.concat(parts).toString();
  }

  const planOf = (template) => plan('{}', { template: { container: { image: 'i', command: ['c'] }, ...template } });

  test.each([
    ['an argument', { container: { image: 'i', command: ['c'], args: [value] } }, `[${quoted}]`],
    ['a script', { container: undefined, script: { image: 'i', command: ['c'], source: value } }, value],
  ])('in %s', (_, template, want) => {
    const built = planOf(template);
    const [{ path, parts }] = jobOf(built.pod).joinedFiles;
    expect(contentOf(built, parts) === want).toBe(true);
    const mountIn = (name) =>
      containerOf(built.pod, name).volumeMounts.find(({ mountPath }) => path.startsWith(`${mountPath}/`));
    expect(mountIn('main')).toEqual({ ...mountIn('wait'), readOnly: template.script ? undefined : true });
    expect(mountIn('wait').readOnly).toBeUndefined();
    expect(containerOf(built.pod, 'main').command).toContain('--after');
  });

  test('in a raw artifact', () => {
    const built = planOf({ inputs: { artifacts: [{ name: 'in', path: '/in', raw: { data: value } }] } });
    const job = contentOf(built, variableOf(containerOf(built.pod, 'wait'), 'TIPHYS_STEP').split(':'));
    expect(JSON.parse(job).inputs[0].artifact.raw.data === value).toBe(true);
  });

  test('but nine of them are refused with the remedy', () => {
    const container = { image: 'i', command: ['c'], args: Array.from({ length: 9 }, () => value) };
    expect(() => planOf({ container })).toThrow(/the arguments would take \d+ bytes, and the limit is 8 MiB/);
  });
});
