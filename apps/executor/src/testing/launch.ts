import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { buildLauncher } from '@tiphys/images';

/** A fresh folder, and a way to run this machine's launcher with its state in there. */
export async function launcherBench() {
  const launcher = await buildLauncher(process.arch === 'arm64' ? 'arm64' : 'amd64');
  const folder = mkdtempSync(join(tmpdir(), 'launcher-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  const read = (name: string) => readFileSync(path(name), 'utf8');
  const appears = (name: string) => expect.poll(() => existsSync(path(name)), { timeout: 30_000 }).toBe(true);

  function start(options: string[], command: string[], { env = process.env, input = '' } = {}) {
    const child = spawn(launcher, ['--state', path('state'), ...options, '--', ...command], { cwd: folder, env });
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    child.stdin.on('error', () => {}).end(input);
    const ended = once(child, 'close').then(([code]) => ({ code, ...output, record: read('state.exit') }));
    return { child, ended };
  }
  const run = (...given: Parameters<typeof start>) => start(...given).ended;
  return { path, read, appears, start, run };
}

export const sh = (script: string) => ['sh', '-c', script];
