import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';

const root = mkdtempSync(join(tmpdir(), 'tiphys-local-'));
afterAll(() => rmSync(root, { recursive: true }));

const header =
  'apiVersion: argoproj.io/v1alpha1\nkind: Workflow\nmetadata: { name: demo }\nspec:\n  entrypoint: main\n';
const run = ['run', '--local', '--runtime', 'host', 'w.yaml'];

function project(spec) {
  const cwd = mkdtempSync(join(root, 'project-'));
  const write = (file, text) => writeFileSync(join(cwd, file), text);
  write('w.yaml', header + spec);
  function start(args, input = '', env = process.env) {
    const child = spawn(process.execPath, [join(import.meta.dirname, '../main.ts'), ...args], { cwd, env });
    child.stdin.end(input);
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    const ended = once(child, 'close').then(([code]) => ({ code, output }));
    const said = (text) => expect.poll(() => output, { timeout: 50_000 }).toContain(text);
    return Object.assign(ended, { child, said });
  }
  return { start, write, read: (file) => readFileSync(join(cwd, file), 'utf8') };
}

const pipeline = (check) => `
  arguments: { parameters: [{ name: env, value: dev }] }
  templates:
    - name: main
      steps:
        - - { name: build, template: build }
        - - name: check
            template: check
            arguments:
              parameters: [{ name: env, value: '{{workflow.parameters.env}}' }, { name: tag, value: '{{steps.build.outputs.result}}' }]
              artifacts: [{ name: file, from: '{{steps.build.outputs.artifacts.file}}' }]
    - name: build
      script: { image: busybox, command: [sh], source: 'echo built > file; echo v2' }
      outputs: { artifacts: [{ name: file, path: file }] }
    - name: check
      inputs: { parameters: [{ name: env }, { name: tag }], artifacts: [{ name: file, path: file }] }
      script: { image: busybox, command: [sh], source: 'echo {{inputs.parameters.env}} {{inputs.parameters.tag}} $(cat file) | tee seen; ${check}' }
      outputs: { parameters: [{ name: seen, valueFrom: { path: seen } }] }`;

describe.concurrent('a local run', { timeout: 120_000 }, () => {
  test('goes on from its failure after an edit, and refuses an edit that its finished steps do not fit', async () => {
    const { start, write, read } = project(pipeline('false'));
    const first = await start([...run, '-p', 'env=staging']);
    expect(first).toEqual({ code: 1, output: expect.stringContaining('check | staging v2 built') });
    expect(first.output).toContain('retry --local demo');

    write('w.yaml', (header + pipeline('true')).replace('entrypoint: main', 'entrypoint: build'));
    expect(await start(['retry', '--local'])).toEqual({
      code: 1,
      output: expect.stringContaining('the entry point is another'),
    });
    write('w.yaml', header + pipeline('echo mended'));
    expect((await start([...run, '--only', 'build'])).code).toBe(0);
    const second = await start(['retry', '--local']);
    expect(second).toEqual({ code: 0, output: expect.stringContaining('check | staging v2 built\ncheck | mended') });
    expect(second.output).not.toContain('build | v2');
    expect(read('.tiphys/.gitignore')).toBe('*\n');
  });

  test('runs one step with the inputs that are given, and names those that are missing', async () => {
    const { start, write } = project(pipeline('true'));
    write('sample', 'given');
    expect((await start([...run, '--only', 'check'])).output).toContain('needs --input tag=VALUE --input file=FILE');
    const alone = await start([...run, '--only', 'check', '--input', 'tag=v9', '--input', 'file=sample']);
    expect(alone).toEqual({ code: 0, output: expect.stringContaining('Output seen: dev v9 given') });
  });

  const gate = `
  templates:
    - name: main
      steps:
        - - { name: approve, template: approve }
        - - { name: go, inline: { container: { image: busybox, command: [echo, 'to {{steps.approve.outputs.parameters.where}}'] } } }
    - { name: approve, suspend: {}, outputs: { parameters: [{ name: where, valueFrom: { supplied: {} } }] } }`;

  test.for([
    ['\nparis\n', 0, 'go | to paris'],
    ['n\n', 1, 'refused at the terminal'],
    ['', 1, 'nobody answered'],
  ])('asks about a suspend step, and is told %j', async ([input, code, text]) => {
    expect(await project(gate).start(run, input)).toEqual({ code, output: expect.stringContaining(text) });
  });

  const waiting = (script) => `
  templates:
    - name: main
      steps: [[{ name: first, template: first }], [{ name: wait, template: wait }]]
    - { name: first, container: { image: busybox, command: [echo, once] } }
    - { name: wait, container: { image: busybox, command: [sh, -c, '${script}'] } }`;

  test('stops its steps at Ctrl-C, and kills them at the second', async () => {
    const running = project(waiting('trap "echo asked" TERM; echo began; while :; do sleep 1; done')).start(run);
    await running.said('wait | began');
    running.child.kill('SIGINT');
    await running.said('wait | asked');
    running.child.kill('SIGINT');
    expect((await running).code).toBe(130);
  });

  test('can be retried after its process was killed, but not while it runs', async () => {
    const { start, write } = project(waiting('echo began; sleep 60'));
    const running = start(run);
    await running.said('Running    demo[1].wait');
    expect((await start(['retry', '--local', 'demo'])).output).toContain('demo is running');
    running.child.kill('SIGKILL');
    await running;
    write('w.yaml', header + waiting('echo done'));
    const { code, output } = await start(['retry', '--local', 'demo']);
    expect([code, output.match(/\w+ \| .*/g)]).toEqual([0, ['wait | done']]);
  });

  test('stores no Secret, and never turns to the host by itself', async () => {
    const { start, write, read } = project(`
  templates:
    - name: main
      container: { image: busybox, command: [sh, -c, 'test $PIN = 73914'], envFrom: [{ secretRef: { name: bank } }] }`);
    write(
      's.yaml',
      '\uFEFFapiVersion: v1\r\nkind: Secret\r\nmetadata: { name: bank }\r\nstringData: { PIN: 73914 }\r\n',
    );
    write('w.yaml', read('w.yaml').replace('73914', '$((73000 + 914))'));
    expect((await start([...run, 's.yaml'])).code).toBe(0);
    expect(read('.tiphys/runs/demo/run.json')).not.toMatch(/73914|NzM5MTQ/);
    write('octal.yaml', read('s.yaml').replace('73914', '0123'));
    expect((await start([...run, 'octal.yaml'])).output).toContain('octal.yaml:4:15: put the value of PIN in quotes');
    const bare = await start(['run', '--local', 'w.yaml', 's.yaml'], '', { ...process.env, PATH: root });
    expect(bare).toEqual({ code: 1, output: expect.stringContaining('neither Docker nor Podman answers') });
  });

  test('runs the steps of a test case that ask for it, and none of the others', async () => {
    const { start, write } = project(pipeline('test {{inputs.parameters.env}} = dev'));
    write(
      'w.test.yaml',
      `workflow: [w.yaml]
tests:
  - name: both run
    steps: { build: { run: true }, check: { run: true } }
    expect: { phase: Succeeded, duration: 0s, steps: { check: { outputs: { seen: dev v2 built, result: dev v2 built } } } }
  - name: one runs
    steps: { build: { run: true }, check: { fail: true, takes: 1h } }
    expect: { phase: Failed, duration: 1h, steps: { check: { inputs: { tag: v2 } } } }
  - name: a wrong one
    parameters: { env: live }
    steps: { build: { run: true }, check: { run: true } }
    expect: { phase: Succeeded }`,
    );
    const { code, output } = await start(['test', '--runtime', 'host']);
    expect([code, output.match(/[✔✖] (both run|one runs|a wrong one)/g)]).toEqual([
      1,
      ['✔ both run', '✔ one runs', '✖ a wrong one'],
    ]);
    expect(output).toContain('live v2 built');
  });
});
