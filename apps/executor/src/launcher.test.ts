import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { architectures, buildLauncher } from '@tiphys/images';
import { openUp, withTrueModes } from './modes.ts';
import { launcherBench, sh } from './testing/launch.ts';

beforeAll(() => Promise.all(architectures.map(buildLauncher)), 600_000);

const modeOf = (path) => lstatSync(path).mode & 0o7777;

test.each([
  ['amd64', 0x3e],
  ['arm64', 0xb7],
])('the launcher for %s is a static program under 100 KB', async (architecture, machine) => {
  const elf = readFileSync(await buildLauncher(architecture));
  const headersAt = Number(elf.readBigUInt64LE(32));
  const segmentTypes = Array.from({ length: elf.readUInt16LE(56) }, (_, n) => elf.readUInt32LE(headersAt + n * 56));
  const interpreter = 3;
  expect(elf.readUInt16LE(18)).toBe(machine);
  expect(segmentTypes).not.toContain(interpreter);
  expect(elf.length).toBeLessThan(100_000);
});

describe.skipIf(process.platform !== 'linux')('the command', () => {
  test('sees the exact environment, with names that a shell would drop', async () => {
    const { run } = await launcherBench();
    const env = { 'a.b': '1', 'a-b': '', '1x': 'two\nlines', IFS: ':', PWD: '/nowhere', PATH: '/usr/bin:/bin' };
    const { stdout } = await run([], ['env', '-0'], { env });
    expect(stdout).toBe(execFileSync('env', ['-0'], { env, encoding: 'utf8' }));
  });

  test('sees its own name and odd arguments as they were given', async () => {
    const { run } = await launcherBench();
    const command = [...sh('cat /proc/$$/cmdline; true'), '', ' a  b ', '--', '--state', '*', '$HOME', 'é\n"'];
    expect((await run([], command)).stdout).toBe(command.map((argument) => `${argument}\0`).join(''));
  });

  test('has the signal mask, dispositions, umask and descriptors that it would have had', async () => {
    const { run } = await launcherBench();
    const status = ['-E', '^(SigBlk|SigIgn|Umask)', '/proc/self/status'];
    const options = ['--keep-stdout', '--keep-log'];
    expect((await run(options, ['grep', ...status])).stdout).toBe(execFileSync('grep', status).toString());
    expect((await run(options, ['ls', '/proc/self/fd'])).stdout).toBe(execFileSync('ls', ['/proc/self/fd']).toString());
  });

  test('reads standard input', async () => {
    const { run } = await launcherBench();
    expect((await run(['--keep-stdout'], ['cat'], { input: 'typed' })).stdout).toBe('typed');
  });

  test.each([
    { name: 'its exit code', command: sh('exit 7'), record: /^7 ran\n$/ },
    { name: '128 plus the signal that killed it', command: sh('kill -KILL $$'), record: /^137 ran\n$/ },
    {
      name: '127 if it is missing',
      command: ['no-such'],
      record: /^127 ran\ncannot run "no-such": executable file not found/,
    },
    { name: '126 if it cannot be run', command: ['/etc/passwd'], record: /^126 ran\n.*Permission denied/ },
    { name: 'no interruption when it signals its own group', command: sh('trap "" TERM; kill 0'), record: /^0 ran/ },
  ])('gives $name', async ({ command, record }) => {
    const result = await (await launcherBench()).run([], command);
    expect(result.record).toMatch(record);
    expect(result.code).toBe(Number.parseInt(result.record));
  });

  test('has its children signalled too, so that a shell gets to its trap', async () => {
    const { start, appears } = await launcherBench();
    const { child, ended } = start([], sh('trap "exit 7" TERM; sh -c "touch ready; exec sleep 300"; exit 1'));
    await appears('ready');
    child.kill('SIGTERM');
    expect(await ended).toMatchObject({ code: 7, record: '7 interrupted\n' });
  });

  test('finds its termination message marked', async () => {
    const { run, path } = await launcherBench();
    writeFileSync(path('message'), '');
    expect((await run(['--mark', path('message')], ['cat', 'message'])).stdout).toBe('\n');
  });

  test.each([
    ['TERM', 'interrupted'],
    ['INT', 'interrupted'],
    ['QUIT', 'interrupted'],
    ['HUP', 'ran'],
    ['USR1', 'ran'],
  ])('gets SIG%s, and its own exit code counts', async (signal, ending) => {
    const { start, appears } = await launcherBench();
    const { child, ended } = start([], sh(`trap "exit 7" ${signal}; touch ready; while :; do sleep 0.02; done`));
    await appears('ready');
    child.kill(`SIG${signal}`);
    expect(await ended).toMatchObject({ code: 7, record: `7 ${ending}\n` });
  });

  test('is not waited for beyond its exit when a background process holds its output', async () => {
    const { run, read, path } = await launcherBench();
    const holder = 'while [ -d "$PWD" ] && [ ! -e release ]; do sleep 0.05; done';
    const { code } = await run(['--keep-log', '--keep-stdout'], sh(`(${holder}) </dev/null & echo done`));
    writeFileSync(path('release'), '');
    expect([code, read('state.stdout')]).toEqual([0, 'done\n']);
  });

  test('has all of a 4 MB burst passed on and kept, and standard error left out of the result', async () => {
    const { run, read } = await launcherBench();
    const { stdout, stderr } = await run(['--keep-stdout', '--keep-log'], sh('seq 600000; echo oops >&2'));
    expect(stdout === execFileSync('seq', ['600000'], { maxBuffer: 1e7 }).toString()).toBe(true);
    expect(read('state.stdout').startsWith(stdout.slice(0, 2 ** 20 + 1))).toBe(true);
    expect(read('state.stdout').length).toBe(stdout.length);
    expect(read('state.log').replace('oops\n', '') === stdout).toBe(true);
    expect(stderr).toBe('oops\n');
  });

  test('takes further arguments from a file', async () => {
    const { run, path } = await launcherBench();
    writeFileSync(path('arguments'), 'a b\0\0c\0');
    expect((await run(['--arguments', 'arguments'], ['printf', '[%s]'])).stdout).toBe('[a b][][c]');
  });
});

describe.skipIf(process.platform !== 'linux')('waiting', () => {
  test.each([
    ['0 ran\n', { code: 0, stdout: 'ran\n' }],
    ['3 ran\n', { code: 64, stdout: '', record: expect.stringMatching(/^64 skipped/) }],
  ])('for a record that says %j', async (record, want) => {
    const { start, path, appears } = await launcherBench();
    const { ended } = start(['--after', 'gate'], ['echo', 'ran']);
    await appears('state.started');
    writeFileSync(path('gate'), record);
    expect(await ended).toMatchObject(want);
  });

  test('ends on SIGTERM without running the command', async () => {
    const { start, appears } = await launcherBench();
    const { child, ended } = start(['--after', 'gate'], ['echo', 'ran']);
    await appears('state.started');
    child.kill('SIGTERM');
    expect(await ended).toMatchObject({ code: 143, stdout: '' });
  });

  test.each([
    ['obeys SIGTERM', 'exit 9'],
    ['must be killed', ''],
  ])('a sidecar that %s ends with code 0', async (_, onTerm) => {
    const { start, path, appears } = await launcherBench();
    const script = `trap "${onTerm}" TERM; touch ready; while :; do sleep 0.02; done`;
    const { ended } = start(['--until', 'over', '200'], sh(script));
    await appears('ready');
    writeFileSync(path('over'), '');
    expect((await ended).code).toBe(0);
  });

  test.each([
    { name: 'until it succeeds', succeedsAt: 2, code: 0, runs: 2 },
    { name: 'no more often than asked', succeedsAt: 9, code: 1, runs: 4 },
  ])('a failed command is retried $name', async ({ succeedsAt, code, runs }) => {
    const { run, read } = await launcherBench();
    const script = `echo x >>runs; wc -l <runs; [ $(wc -l <runs) = ${succeedsAt} ]`;
    expect((await run(['--retry', '3', '1', '--keep-stdout'], sh(script))).code).toBe(code);
    expect(read('state.stdout')).toBe(`${runs}\n`);
  });
});

describe.skipIf(process.platform !== 'linux')('files', () => {
  const makeTree =
    'mkdir -p tree/private; echo s >tree/private/key; chmod 600 tree/private/key; chmod 700 tree/private';

  test('an output is readable by all, and gets its true modes back', async () => {
    const { run, path } = await launcherBench();
    mkdirSync(path('shared'));
    const script = `${makeTree}; ln -s /etc/passwd tree/link; mkfifo tree/pipe; touch -d @1000 tree/private/key`;
    await run(['--collect', 'tree', 'shared/out', '--collect', 'absent', 'shared/none'], sh(script));
    expect([modeOf(path('shared/out/private')), modeOf(path('shared/out/private/key'))]).toEqual([0o755, 0o644]);
    expect(statSync(path('shared/out/private/key')).mtimeMs).toBe(1_000_000);
    expect(['out/pipe', 'none', 'none.error'].filter((name) => existsSync(path(`shared/${name}`)))).toEqual([]);

    const restored = await withTrueModes(path('shared/out'));
    expect([modeOf(`${restored}/private`), modeOf(`${restored}/private/key`)]).toEqual([0o700, 0o600]);
    expect(readlinkSync(`${restored}/link`)).toBe('/etc/passwd');
  });

  test('an input is placed with its true modes, in folders that are made for it', async () => {
    const { run, path, read } = await launcherBench();
    execFileSync('sh', ['-c', makeTree], { cwd: path('') });
    await openUp(path('tree'));
    expect(modeOf(path('tree/private/key'))).toBe(0o644);
    const { stdout } = await run(['--place', 'tree', 'a/b/in', '--place', 'optional', 'a/c'], ['ls', 'a']);
    expect([stdout, read('a/b/in/private/key'), modeOf(path('a/b/in/private/key'))]).toEqual(['b\n', 's\n', 0o600]);
  });

  test('an input that cannot be placed keeps the command from running', async () => {
    const { run, path } = await launcherBench();
    writeFileSync(path('file'), '');
    mkdirSync(path('folder'));
    const { stdout, record } = await run(['--place', 'file', 'folder'], ['echo', 'ran']);
    expect([stdout, record]).toEqual(['', expect.stringMatching(/^64 fault\n.* at folder: it is a file/)]);
  });

  test.each([
    { has: 'a file', make: 'mkdir -p in/a; touch in/a/old', record: /^64 fault\n.*hide the image's files.*volume/ },
    { has: 'only the working directory', make: 'mkdir -p in/a', record: /^0 ran/ },
  ])('an input at a folder of the image that has $has', async ({ make, record }) => {
    const { run, path } = await launcherBench();
    execFileSync('sh', ['-c', `${makeTree}; ${make}`], { cwd: path('') });
    expect((await run(['--place', 'tree', 'in'], ['ls', 'in/private'])).record).toMatch(record);
  });

  test('--umask-0 lets any user change what the command makes', async () => {
    expect((await (await launcherBench()).run(['--umask-0'], sh('umask'))).stdout).toBe('0000\n');
  });
});

describe.skipIf(process.platform !== 'linux')("Argo's files", () => {
  const options = ['--argo-files', 'ctr/main'];

  test('hold the exit code and the output', async () => {
    const { run, read } = await launcherBench();
    await run([...options, '--keep-stdout', '--keep-log'], sh('echo out; exit 3'));
    expect(['exitcode', 'stdout', 'combined'].map((name) => read(`ctr/main/${name}`))).toEqual(['3', 'out\n', 'out\n']);
  });

  test('take a signal for the command', async () => {
    const { run } = await launcherBench();
    expect((await run(options, sh('echo 15 >ctr/main/signal; exec sleep 300'))).code).toBe(143);
  });

  test.each([
    { variable: 'ARGO_DEBUG_PAUSE_BEFORE', file: 'before', reached: 'state.started', held: 'ran' },
    { variable: 'ARGO_DEBUG_PAUSE_AFTER', file: 'after', reached: 'ran', held: 'ctr/main/exitcode' },
  ])('end the pause of $variable', async ({ variable, file, reached, held }) => {
    const { start, path, appears } = await launcherBench();
    const { ended } = start(options, ['touch', 'ran'], { env: { ...process.env, [variable]: 'true' } });
    await appears(reached);
    await sleep(300);
    expect(existsSync(path(held))).toBe(false);
    writeFileSync(path(`ctr/main/${file}`), '');
    expect([(await ended).code, existsSync(path(held))]).toEqual([0, true]);
  });
});
