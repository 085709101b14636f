import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fieldOf, TransientError } from '../errors.ts';
import { silence, type RetryPolicy } from '../retry-policy.ts';

/** A server that is counting the objects of a large repository is silent for longer than other stores. */
const silenceFactor = 4;
const keptOutput = 16 * 1024;
const transientOutput =
  /Failed to connect|Connection (?:refused|reset|timed out)|Temporary failure|early EOF|RPC failed|Empty reply|returned error: (?:429|50[0234])/;

/** git ran, and exited with a failure. */
export class GitError extends Error {
  override readonly name = 'GitError';
}

/** Runs git and returns what it printed. It is ended, with its helpers, when it stays silent or is cancelled. */
export async function runGit(
  args: readonly string[],
  env: NodeJS.ProcessEnv,
  retryPolicy: RetryPolicy,
): Promise<string> {
  retryPolicy.signal.throwIfAborted();
  const child = spawn('git', args, { env, stdio: ['ignore', 'pipe', 'pipe'], detached: true });
  const limitMs = retryPolicy.timeouts.answerMs * silenceFactor;
  let interruption: unknown;
  const interrupt = (reason: unknown): void => {
    interruption = reason;
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It has just ended.
    }
  };
  const cancel = (): void => interrupt(retryPolicy.signal.reason);
  const timer = setTimeout(() => interrupt(silence(limitMs)), limitMs);
  retryPolicy.signal.addEventListener('abort', cancel);

  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      output[name] = (output[name] + text).slice(-keptOutput);
      timer.refresh();
    });
  }
  try {
    const [code] = await once(child, 'close');
    if (interruption) throw interruption;
    if (code === 0) return output.stdout.trim();
    const message = summarize(output.stderr) || `git exited with ${code}`;
    throw transientOutput.test(message) ? new TransientError(message) : new GitError(message + remedyFor(message));
  } catch (error) {
    throw fieldOf(error, 'code') === 'ENOENT' ? new Error('this image has no git program.') : error;
  } finally {
    clearTimeout(timer);
    retryPolicy.signal.removeEventListener('abort', cancel);
  }
}

function summarize(stderr: string): string {
  const lines = stderr.split(/[\r\n]+/).map((line) => line.trim());
  const telling = lines.filter((line) => line !== '' && !/^Cloning into|\d% \(/.test(line));
  return telling.slice(-6).join(' ');
}

function remedyFor(message: string): string {
  if (message.includes('Host key verification failed')) {
    return " Mount the host's key at /etc/ssh/ssh_known_hosts, or set insecureIgnoreHostKey.";
  }
  return /Authentication failed|could not read (?:Username|Password)/.test(message)
    ? ' Check usernameSecret and passwordSecret.'
    : '';
}
