import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';

/** @type {Record<string, string>} */
const remedies = {
  micromamba: 'Install it: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
  docker: 'Install Docker, which kind needs.',
  unshare: 'Install util-linux.',
  nsenter: 'Install util-linux.',
};

/**
 * Runs a program quietly and returns its stdout. A failure's message has the end of what it printed, and its `output` all.
 * @param {string} command
 * @param {readonly string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv, input?: string | Readable, timeout?: number }} [options]
 * `env` adds to this process's environment.
 */
export async function capture(command, args, { env, input = '', ...options } = {}) {
  const child = spawn(command, args, { ...options, env: { ...process.env, ...env } });
  const source = typeof input === 'string' ? Readable.from([input]) : input;
  /** @type {Promise<never>} */
  const unreadable = new Promise((_, reject) => source.once('error', reject));
  // A program that stops reading says why in its exit code.
  source.pipe(child.stdin).on('error', () => source.destroy());
  const finished = Promise.all([exitCode(child), text(child.stdout), text(child.stderr)]);
  const [code, stdout, stderr] = await Promise.race([finished, unreadable]).finally(() => child.kill());
  if (code === 0) return stdout;
  const lastLines = (stderr.trim() || stdout.trim()).split('\n').slice(-30).join('\n');
  const failure = new Error(`${basename(command)} ended with exit code ${code}:\n${lastLines}`);
  throw Object.assign(failure, { output: stdout + stderr });
}

/**
 * Runs a program on this terminal, passes signals on to it, and returns its exit code.
 * @param {string} command
 * @param {readonly string[]} args
 * @param {{ cwd?: string }} [options]
 */
export async function attach(command, args, options = {}) {
  const child = spawn(command, args, { ...options, stdio: 'inherit' });
  const forward = (/** @type {NodeJS.Signals} */ signal) => child.kill(signal);
  // A terminal sends Ctrl-C to the child as well, and a second SIGINT often means "give up cleaning".
  const interrupt = process.stdin.isTTY ? () => {} : forward;
  process.on('SIGTERM', forward).on('SIGINT', interrupt);
  try {
    return await exitCode(child);
  } finally {
    process.off('SIGTERM', forward).off('SIGINT', interrupt);
  }
}

/** @param {import('node:child_process').ChildProcess} child */
async function exitCode(child) {
  try {
    const [code, signal] = /** @type {[number | null, NodeJS.Signals]} */ (await once(child, 'close'));
    return code ?? 128 + constants.signals[signal];
  } catch (cause) {
    if (/** @type {NodeJS.ErrnoException} */ (cause).code !== 'ENOENT') throw cause;
    throw new Error(`${child.spawnfile} is missing. ${remedies[child.spawnfile] ?? 'Install it and try again.'}`);
  }
}
