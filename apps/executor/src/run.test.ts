// The executor beside a real launcher, with the shared folder moved and an HTTP store on the loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { paths } from '@tiphys/step-protocol';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { buildLauncher } from '@tiphys/images';
import { prepare, supervise } from './run.ts';
import { publish } from './shared-folder.ts';

vi.mock('./log.ts', () => ({ log: () => {} }));

let launcher;
beforeAll(async () => {
  launcher = await buildLauncher(process.arch === 'arm64' ? 'arm64' : 'amd64');
}, 600_000);

function useFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'executor-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const shared = join(folder, 'shared');
  mkdirSync(shared);
  const moved = { progress: `${shared}/progress`, gate: `${shared}/gate`, mainsEnded: `${shared}/mains-ended` };
  Object.assign(paths, moved, {
    argoFilesOf: (container) => `${shared}/ctr/${container}`,
    scratch: folder,
    stateOf: (container) => `${shared}/ctr.${container}`,
  });
  return folder;
}

/** It never answers for a key with "slow" in it, and refuses one with "refused". */
async function startStore() {
  const stored = new Map();
  const server = createServer((request, response) => {
    if (request.url.includes('slow')) return;
    void text(request).then((body) => {
      if (request.url.includes('refused')) return response.writeHead(403).end();
      stored.set(request.url, body);
      return response.end();
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { stored, url: `http://127.0.0.1:${server.address().port}/step` };
}

const bare = {
  workflow: { uid: 'uid' },
  nodeName: 'wf',
  podName: 'wf',
  mains: ['main'],
  attempt: '0',
  placers: [],
  inputs: [],
  argumentFiles: [],
  artifacts: [],
  parameters: [],
};

async function start(script, { parameters = [], artifacts = [], archiveLogs = false, ...more } = {}) {
  const folder = useFolder();
  const { stored, url } = await startStore();
  const staged = (name) => `${paths.stateOf('main')}.out-${name}`;
  const step = {
    ...bare,
    parameters: parameters.map((name) => ({ parameter: { name, valueFrom: { path: name } }, staged: staged(name) })),
    artifacts: artifacts.map((name) => ({
      artifact: { name, path: name, archive: { none: {} } },
      staged: staged(name),
    })),
    archiveLocation: { http: { url }, archiveLogs },
    ...more,
  };
  const collecting = [...parameters, ...artifacts].flatMap((name) => ['--collect', name, staged(name)]);
  const options = ['--state', paths.stateOf('main'), '--keep-stdout', '--keep-log', ...collecting];
  const child = spawn(launcher, [...options, '--', 'bash', '-c', script], { cwd: folder, stdio: 'ignore' });
  const stop = new AbortController();
  const records = [];
  const reporter = { record: (report) => records.push(report), share: () => {} };
  const report = supervise(step, { stopping: stop.signal, reporter });
  const recorded = (want) => vi.waitFor(() => expect(records.at(-1)).toMatchObject(want), { timeout: 30_000 });
  return { folder, child, stop, stored, report, recorded };
}

const run = async (script, options) => (await start(script, options)).report;
const print = (bytes) => `head -c ${bytes} /dev/zero | tr '\\0' x`;
const mebibyte = 2 ** 20;

describe.skipIf(process.platform !== 'linux')('the executor', { timeout: 60_000 }, () => {
  test.each([
    ['300 KB', print(300_000), 'x'.repeat(300_000)],
    ['1 MiB and a newline', `${print(mebibyte)}; echo`, 'x'.repeat(mebibyte)],
    ['a byte order mark, and a replacement character', `printf '\\357\\273\\277\\357\\277\\275'`, '\uFEFF\uFFFD'],
  ])('gives a result and a parameter of %s whole', async (_, script, want) => {
    const { outputs, error } = await run(`(${script}) | tee p`, { captureResult: true, parameters: ['p'] });
    expect([error, outputs.result === want, outputs.parameters[0].value === want]).toEqual([undefined, true, true]);
  });

  test('keeps the output that a filter passes on just after the command has ended', async () => {
    const { outputs } = await run('exec > >(sort); echo b; echo a', { captureResult: true });
    expect(outputs.result).toBe('a\nb');
  });

  describe.each([
    ['a byte over 1 MiB', print(mebibyte + 1), /has 1048577 bytes, and a \w+ holds 1 MiB.*artifact/],
    ['5 MB', print(5e6), /has 5000000 bytes/],
    ['not UTF-8', `printf 'caf\\351'`, /is not UTF-8.*base64/],
  ])('with a value that is %s', (_, script, cause) => {
    test('fails for a result', async () => {
      const { outputs, error } = await run(script, { captureResult: true });
      expect([outputs.result, error]).toEqual([undefined, expect.stringMatching(cause)]);
    });

    test('fails for a parameter', async () => {
      const { outputs, error } = await run(`${script} >p`, { parameters: ['p'] });
      expect([outputs.parameters, error]).toEqual([undefined, expect.stringMatching(cause)]);
    });

    test('leaves out a result that perhaps nothing reads', async () => {
      const { outputs, error, resultLeftOut } = await run(script, { captureResult: true, resultIsOptional: true });
      expect([outputs.result, error, resultLeftOut]).toEqual([undefined, undefined, expect.stringMatching(cause)]);
    });
  });

  test('records each output as it is saved, and after a stop lets small ones pass a slow one', async () => {
    const job = { parameters: ['p'], artifacts: ['first', 'slow', 'last'], archiveLogs: true };
    const { recorded, stop, stored } = await start('echo said | tee p first slow last; exit 3', job);
    await recorded({
      exits: [{ code: 3, ending: 'ran' }],
      outputs: { parameters: [{ value: 'said' }], artifacts: [{ name: 'first' }, { name: 'main-logs' }] },
      unsaved: ['output artifact slow', 'output artifact last'],
    });
    stop.abort();
    await recorded({ unsaved: ['output artifact slow'] });
    expect([...stored.keys()]).toEqual(['/step/main.log', '/step/first', '/step/last']);
  });

  test('names an output that the store refused as unsaved, and not one that was never written', async () => {
    const { unsaved, error } = await run('touch refused', { artifacts: ['refused', 'absent'] });
    expect([unsaved, error]).toEqual([['output artifact refused'], expect.stringMatching(/403.*\(and 1 more\)$/)]);
  });

  test('saves the log so far of a command that outlasts a stop, and the whole once it ends', async () => {
    const script = 'echo early; until [ -e go ]; do sleep 0.05; done; echo late';
    const { recorded, stop, stored, folder, report } = await start(script, { archiveLogs: true });
    await vi.waitFor(() => expect(statSync(`${paths.stateOf('main')}.log`).size).toBe(6), { timeout: 30_000 });
    stop.abort();
    await recorded({ outputs: { artifacts: [{ name: 'main-logs' }] }, unsaved: ['the end of the log of main'] });
    expect(stored.get('/step/main.log')).toBe('early\n');
    writeFileSync(join(folder, 'go'), '');
    expect([(await report).unsaved, stored.get('/step/main.log')]).toEqual([undefined, 'early\nlate\n']);
  });

  test("keeps a command's exit code and small outputs when its launcher is killed over a large one", async () => {
    // The launcher blocks on the FIFO as it would on a long copy.
    const script = 'truncate -s 5M large; mkfifo shared/ctr.main.out-large.modes; echo said | tee small';
    const { recorded, child, report } = await start(script, { artifacts: ['large'], parameters: ['small'] });
    await recorded({ exits: [{ code: 0 }], outputs: { parameters: [{ value: 'said' }] } });
    child.kill('SIGKILL');
    expect(await report).toMatchObject({
      exits: [{ code: 0, ending: 'ran' }],
      unsaved: ['output artifact large'],
      error: expect.stringContaining('killed before it had handed the file over'),
    });
  });

  test.each([
    ['0', '/step/main.log'],
    ['0.1', '/step/main.log'],
    ['1', '/step/main.retry-1.log'],
    ['10.2', '/step/main.retry-10.log'],
  ])('keeps the log of attempt %s at %s', async (attempt, key) => {
    const { report, stored } = await start('echo said', { archiveLogs: true, attempt });
    expect((await report).outputs.artifacts).toMatchObject([
      { name: 'main-logs', http: { url: expect.stringContaining(key) } },
    ]);
    expect([...stored]).toEqual([[key, 'said\n']]);
  });

  test('puts a file together from parts that split a character', async () => {
    const folder = useFolder();
    const [path, ...parts] = ['whole', 'a', 'b'].map((name) => join(folder, name));
    await Promise.all(parts.map((part, index) => publish(part, Buffer.from('é').subarray(index, index + 1))));
    await prepare({ ...bare, joinedFiles: [{ path, parts }] }, { stopping: new AbortController().signal });
    expect(readFileSync(path, 'utf8')).toBe('é');
  });

  test('refuses an argument that a NUL would split', async () => {
    const file = join(useFolder(), 'arguments');
    writeFileSync(file, JSON.stringify(['a\0b']));
    const step = { ...bare, argumentFiles: [{ container: 'main', file }] };
    expect((await prepare(step, { stopping: new AbortController().signal })).error).toMatch(
      /args\[0\] of main has a NUL/,
    );
  });
});
