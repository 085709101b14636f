import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { Coverage } from './coverage.ts';
import { runFile } from './run-suites.ts';

const root = mkdtempSync(join(tmpdir(), 'tiphys-test-'));
afterAll(() => rmSync(root, { recursive: true }));

const workflow = `apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {generateName: release-}
spec:
  entrypoint: main
  activeDeadlineSeconds: 7200
  arguments: {parameters: [{name: env, value: production}, {name: tag, value: global}]}
  templates:
    - name: main
      dag:
        tasks:
          - {name: build, template: build}
          - {name: check, template: check, depends: build}
          - {name: roll-back, template: say, depends: check.Failed, arguments: {parameters: [{name: tag, value: '{{tasks.build.outputs.parameters.tag}}'}]}}
          - {name: announce, template: say, depends: check, when: '{{workflow.parameters.env}} == production', withItems: [a, b]}
          - {name: later, templateRef: {name: lib, template: later}, depends: announce}
    - name: build
      activeDeadlineSeconds: 600
      container: {image: i, command: [make]}
      outputs: {parameters: [{name: tag, globalName: built, valueFrom: {path: /tag}}]}
    - name: check
      retryStrategy: {limit: 2, retryPolicy: Always, backoff: {duration: 10s, factor: 2}, expression: 'lastRetry.exitCode != "3"'}
      container: {image: i, command: [check]}
    - name: say
      inputs: {parameters: [{name: tag, default: none}]}
      container: {image: i, command: [echo, '{{inputs.parameters.tag}}']}
    - name: branch
      inputs: {artifacts: [{name: data}]}
      steps: [[{name: toss, template: say}], [{name: heads, template: say, when: '{{steps.toss.outputs.result}} == heads'}]]
`;
const library = `apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: lib}
spec:
  templates:
    - {name: later, steps: [[{name: approve, template: gate}], [{name: call, template: call}]]}
    - {name: gate, suspend: {}}
    - {name: call, http: {url: 'http://x'}}
`;

function project(...cases) {
  const folder = mkdtempSync(join(root, 'project-'));
  const tests = cases.map((each) => `  - {name: a case, ${each}}\n`).join('');
  const files = {
    'release.yaml': workflow,
    'lib.yaml': library,
    'a.test.yaml': `workflow: [release.yaml, lib.yaml]\ntests:\n${tests}`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

async function failuresIn(folder, options = {}) {
  const { cases, error } = await runFile(join(folder, 'a.test.yaml'), options);
  return [...cases.flatMap(({ failures }) => failures), ...(error ? [error] : [])].map((line) =>
    line.replaceAll(`${folder}/`, ''),
  );
}

test.each([
  'expect: {phase: Succeeded, duration: 0, steps: {announce: {count: 2, phase: Succeeded}, check: {attempts: 1}}}',
  'steps: {build: {outputs: {tag: 2}}, check: {fail: true}}, expect: {outputs: {built: "2"}, duration: 30s, steps: {roll-back: {inputs: {tag: 2}}, announce: {phase: Omitted}, call: {phase: Omitted}}}',
  'steps: {build: {outputs: {tag: {a: [1], b: 2}}}}, expect: {steps: {build: {outputs: {tag: {b: 2, a: [1]}}}}}',
  'parameters: {env: staging}, expect: {steps: {announce: {phase: Skipped}}}',
  "steps: {check: {attempts: [{error: true}, {oomKilled: true}]}}, expect: {steps: {check: {phase: Succeeded, attempts: 3}, 'check(0)': {phase: Error}, 'check(1)': {message: OOMKilled (exit code 137)}}}",
  'steps: {check: {fail: true, attempts: [{fail: true}, {}]}}, expect: {steps: {check: {phase: Succeeded, attempts: 2}}}',
  'steps: {check: {exitCode: 3, message: no}}, expect: {steps: {check: {phase: Failed, attempts: 1, outputs: {exitCode: 3}}}}',
  "steps: {'announce(1:b)': {fail: true}}, expect: {phase: Failed, steps: {'announce(0:a)': {phase: Succeeded}}}",
  'steps: {build: {takes: 5m}, approve: {takes: 1h}, call: {takes: 2s}}, expect: {phase: Succeeded, duration: 1h5m2s}',
  'steps: {build: {takes: 11m}}, expect: {phase: Failed, duration: 10m, steps: {build: {message: deadline}}}',
  'steps: {check: {takes: 3h}}, expect: {phase: Failed, duration: 2h}',
  'steps: {call: {takes: 3h}}, expect: {steps: {call: {phase: Failed}}}',
  'template: say, expect: {phase: Succeeded, steps: {say: {inputs: {tag: none}}}}',
  'template: branch, steps: {toss: {outputs: {result: tails}}}, expect: {steps: {heads: {phase: Skipped}}}',
  'template: build, steps: {build: {error: true}}, expect: {phase: Error}',
])('passes: %s', async (given) => {
  expect(await failuresIn(project(given))).toEqual([]);
});

test.each([
  ['expect: {phase: Failed}', 'a.test.yaml:3:29: the workflow: expected phase "Failed", got "Succeeded"'],
  ['expect: {steps: {roll-back: {phase: Succeeded}}}', ':3:49: roll-back: expected phase "Succeeded", got "Omitted"'],
  ['expect: {steps: {check: {inputs: {x: 1}}}}', 'check: expected inputs.x "1", got none'],
  ['expect: {steps: {announce: {count: 3}}}', 'expected 3 steps, got 2'],
  ['expect: {duration: 1m}', 'expected duration "1m", got "0s"'],
  ['expect: {steps: {chek: {phase: Omitted}}}', ':3:37: no step is named "chek". Did you mean "check"?'],
  ["expect: {steps: {'announce(5:c)': {phase: Omitted}}}", 'no step matches'],
  ['steps: {biuld: {}}, expect: {phase: Succeeded}', 'no step is named "biuld"'],
  ['steps: {build: {outputs: {tga: a}}}, expect: {phase: Succeeded}', 'the step has no output "tga"'],
  ['steps: {build: {attempts: [{fail: true}]}}, expect: {phase: Succeeded}', 'has no retryStrategy'],
  ['steps: {later: {takes: 1s}}, expect: {phase: Succeeded}', 'takes as long as the steps in it'],
  ['steps: {build: {fial: true}}, expect: {phase: Succeeded}', 'unknown field "fial". Did you mean "fail"?'],
  ['steps: {build: {run: true, fail: true}}, expect: {phase: Succeeded}', 'run: leaves the outcome to the step'],
  ['steps: {build: {error: true, exitCode: 2}}, expect: {phase: Failed}', 'has two ends'],
  ['steps: {build: {takes: long}}, expect: {phase: Failed}', 'invalid duration'],
  ['parameters: {evn: a}, expect: {phase: Succeeded}', 'no parameter "evn". Did you mean "env"?'],
  ['template: sey, expect: {phase: Succeeded}', 'no template "sey"'],
  ['template: say, inputs: {x: a}, expect: {phase: Succeeded}', 'no input "x"'],
  ['template: branch, expect: {steps: {toss: {phase: Succeeded}}}', 'hangs on branch.toss.result'],
  ['expect: {}', 'expects nothing'],
  ['expect: {steps: {build: {inputs: {}}}}', 'expects nothing'],
  ['expect: {phase: Suceeded}', 'Did you mean "Succeeded"?'],
  ['expect: {pods: release.yaml}', 'must end in .snap'],
  ['expect: {phase: Failed, phase: Succeeded}', 'appears twice'],
])('fails: %s', async (given, says) => {
  expect(await failuresIn(project(given))).toEqual([expect.stringContaining(says)]);
});

test('a snapshot is written only when asked, and a change is shown at its line', async () => {
  const folder = project('expect: {pods: pods.snap}');
  expect(await failuresIn(folder)).toEqual([expect.stringContaining('does not exist')]);
  expect(await failuresIn(folder, { update: true })).toEqual([]);
  const snapshot = readFileSync(join(folder, 'pods.snap'), 'utf8');
  writeFileSync(join(folder, 'pods.snap'), `\uFEFF${snapshot.replaceAll('\n', '\r\n')}`);
  expect(await failuresIn(folder)).toEqual([]);
  writeFileSync(join(folder, 'release.yaml'), workflow.replace('[check]', '[verify]'));
  const line = snapshot.split('\n').findIndex((each) => each.endsWith('- check')) + 1;
  expect((await failuresIn(folder))[0]).toMatch(
    new RegExp(`^pods.snap:${line}:\\d+: expected check\\(0\\).+ "check", got "verify"`),
  );
});

test('coverage names the steps and the branches that no case reaches', async () => {
  const coverage = new Coverage();
  const folder = project(
    'expect: {phase: Succeeded}',
    'template: branch, steps: {toss: {outputs: {result: tails}}}, expect: {phase: Succeeded}',
  );
  await failuresIn(folder, { coverage });
  expect(coverage.report().map((line) => line.replace(`${folder}/`, ''))).toEqual([
    'release.yaml:14:13: no case runs main.roll-back',
    'release.yaml:15:13: in no case is the when of main.announce false',
    'release.yaml:29:47: no case runs branch.heads',
    'Covered: 7 of 9 steps, 2 of 4 when branches.',
  ]);
});

const command = (...args) => [process.execPath, [join(import.meta.dirname, '../main.ts'), 'test', ...args]] as const;

test('the command finds the files, goes on past a broken one, and writes JUnit', { timeout: 60_000 }, () => {
  const cwd = project('expect: {phase: Succeeded}');
  expect(spawnSync(...command(), { cwd }).status).toBe(0);
  for (const folder of ['more', 'node_modules']) {
    mkdirSync(join(cwd, folder));
    writeFileSync(
      join(cwd, folder, '0.test.yaml'),
      'workflow: [none.yaml]\ntests: [{name: a, expect: {phase: Failed}}]',
    );
  }
  writeFileSync(
    join(cwd, 'z.test.yaml'),
    'workflow: [release.yaml, lib.yaml]\ntests: [{name: "<a & \\e>", expect: {phase: Failed}}]',
  );
  const { status, stdout } = spawnSync(...command('--junit', 'out/junit.xml'), { cwd, encoding: 'utf8' });
  expect([status, stdout.trimEnd().split('\n').at(-1)]).toEqual([
    1,
    '2 cases: 1 passed, 1 failed. 1 file could not be run.',
  ]);
  const junit = readFileSync(join(cwd, 'out/junit.xml'), 'utf8');
  expect(junit).toContain('<testsuites tests="3" failures="1" errors="1">');
  expect(junit).toContain('name="&#60;a &#38;  &#62;"><failure message="z.test.yaml:2:');
  expect(spawnSync(...command('out'), { cwd, encoding: 'utf8' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no *.test.yaml'),
  });
});

test('--watch runs again when a workflow changes', { timeout: 90_000 }, async ({ onTestFinished }) => {
  const cwd = project('expect: {steps: {announce: {count: 2}}}');
  const child = spawn(...command('--watch'), { cwd });
  onTestFinished(() => void child.kill());
  let printed = '';
  child.stdout.on('data', (chunk) => (printed += chunk));
  await vi.waitFor(() => expect(printed).toMatch(/1 passed, 0 failed.\nWaiting/), 40_000);
  writeFileSync(join(cwd, 'release.yaml'), workflow.replace('[a, b]', '[a]'));
  await vi.waitFor(() => expect(printed).toContain('0 passed, 1 failed'), 40_000);
});
