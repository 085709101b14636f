import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Exit, Process } from './contract.ts';
import { openPipe } from './pipes.ts';

export interface Launch {
  command: string[];
  env: Record<string, string>;
  cwd: string;
  /** Bubblewrap and its arguments. */
  sandbox?: string[];
}

/** A process that has left its group can hold the pipes open for ever. */
const lastOutputMs = 1000;

/** Starts a command in a process group of its own, which does not outlive it. */
export function launch({ command, env, cwd, sandbox }: Launch): Process {
  const pipes = process.platform === 'linux' ? [openPipe(), openPipe()] : [];
  const [program = '', ...args] = sandbox ? [...sandbox, '--json-status-fd', '3', '--', ...command] : command;
  const stdio = ['ignore', pipes[0]?.write ?? 'pipe', pipes[1]?.write ?? 'pipe', sandbox ? 'pipe' : 'ignore'] as const;
  let child: ChildProcess;
  try {
    child = spawn(program, args, { env, cwd, detached: true, stdio: [...stdio] });
  } catch (error) {
    for (const { reader } of pipes) reader.destroy();
    throw error;
  } finally {
    for (const { write } of pipes) closeSync(write);
  }
  const [stdout, stderr] = [pipes[0]?.reader ?? child.stdout, pipes[1]?.reader ?? child.stderr] as [Readable, Readable];
  const status = sandbox ? followSandbox(child) : { group: Promise.resolve(child.pid), hasRun: Promise.resolve(true) };
  const signal = (name: NodeJS.Signals): void =>
    void status.group.then((first) => first && (sandbox ? signalSandbox(first, name) : send(-first, name)));
  const cannotRun = (cause: string): Exit => ({
    code: 127,
    message: `cannot run "${command[0]}" on this machine: ${cause}`,
  });
  const exit = once(child, 'exit').then(
    async ([code, killer]): Promise<Exit> => {
      if (!sandbox) signal('SIGKILL');
      setTimeout(
        () => [stdout, stderr].map((stream) => stream.readableEnded || stream.push(null)),
        lastOutputMs,
      ).unref();
      if (code === 1 && !(await status.hasRun)) return cannotRun('its log says why');
      return { code: (code as number | null) ?? 128 + constants.signals[killer as NodeJS.Signals] };
    },
    (error: NodeJS.ErrnoException) => cannotRun(error.code === 'ENOENT' ? 'it is not on the PATH' : error.message),
  );
  return { stdout, stderr, exit, signal };
}

/** Bubblewrap passes no signal on, but names the first process inside. It reports an exit code only for a command that began. */
function followSandbox(child: ChildProcess): { group: Promise<number | undefined>; hasRun: Promise<boolean> } {
  const group = Promise.withResolvers<number | undefined>();
  const hasRun = Promise.withResolvers<boolean>();
  createInterface(child.stdio[3] as Readable)
    .on('line', (line) => {
      const report = JSON.parse(line) as { 'child-pid'?: number; 'exit-code'?: number };
      if (report['child-pid']) group.resolve(report['child-pid']);
      if (report['exit-code'] !== undefined) hasRun.resolve(true);
    })
    .on('close', () => {
      group.resolve(undefined);
      hasRun.resolve(false);
    });
  return { group: group.promise, hasRun: hasRun.promise };
}

/** Its first process takes all others with it when it is killed. It ignores SIGTERM, so that waits for the command to exist. */
async function signalSandbox(first: number, name: NodeJS.Signals): Promise<void> {
  if (name === 'SIGKILL') return send(first, name);
  while ((await readFile(`/proc/${first}/task/${first}/children`, 'utf8').catch(() => undefined)) === '')
    await sleep(2);
  send(-first, name);
}

function send(target: number, name: NodeJS.Signals): void {
  try {
    process.kill(target, name);
  } catch {
    // It has ended.
  }
}
