import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import { clientEnvironment, clientPrograms } from '@tiphys/cluster';
import { repositoryRoot } from '@tiphys/scripts';
import { cluster } from './cluster.ts';

export interface ProgramOptions {
  input?: string;
  env?: NodeJS.ProcessEnv;
  timeoutMs?: number;
}

export interface Ended {
  /** Null when a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  process: ChildProcess;
  /** Resolves once its stdout or stderr matches. */
  printed(pattern: RegExp): Promise<RegExpExecArray>;
  ended: Promise<Ended>;
}

export interface Program {
  /** Runs it and returns its stdout. Throws, with all that it printed, unless it exits with 0. */
  (args: string[], options?: ProgramOptions): Promise<string>;
  /** Runs it to its end, whatever the exit code. */
  attempt(args: string[], options?: ProgramOptions): Promise<Ended>;
  start(args: string[], options?: ProgramOptions): Running;
}

const programs = await clientPrograms();
// The developer's own ARGO_SERVER or ARGO_TOKEN would send the stock CLI elsewhere.
const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('ARGO_'));
const environment = {
  ...Object.fromEntries(inherited),
  ...(await clientEnvironment(cluster)),
  PATH: programs + delimiter + process.env.PATH,
  TIPHYS_DEVELOPMENT: undefined,
  NO_COLOR: '1',
  FORCE_COLOR: undefined,
};

export function program(command: string, leading: string[] = [], env: NodeJS.ProcessEnv = {}): Program {
  function start(args: string[], { input, timeoutMs = 240_000, ...options }: ProgramOptions = {}): Running {
    const child = spawn(command, [...leading, ...args], {
      cwd: repositoryRoot,
      env: { ...environment, ...env, ...options.env },
      timeout: timeoutMs,
    });
    // A program may exit without reading its input, and its exit code tells why.
    child.stdin.on('error', () => {}).end(input);
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (chunk: string) => {
        output[name] += chunk;
        child.emit('printed');
      });
    }
    const ended = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));

    async function printed(pattern: RegExp): Promise<RegExpExecArray> {
      for (let result: Ended | unknown[] = []; ; result = await Promise.race([ended, once(child, 'printed')])) {
        const match = pattern.exec(output.stdout) ?? pattern.exec(output.stderr);
        if (match) return match;
        if (!Array.isArray(result)) throw new Error(`It never printed ${String(pattern)}. ${describe(args, result)}`);
      }
    }
    return { process: child, printed, ended };
  }

  function describe(args: string[], { code, stdout, stderr }: Ended): string {
    return `${[command, ...leading, ...args].join(' ')} ended with ${code ?? 'a signal'}:\n${stdout}${stderr}`;
  }

  async function run(args: string[], options?: ProgramOptions): Promise<string> {
    const ended = await start(args, options).ended;
    if (ended.code !== 0) throw new Error(describe(args, ended));
    return ended.stdout;
  }

  return Object.assign(run, {
    start,
    attempt: (args: string[], options?: ProgramOptions) => start(args, options).ended,
  });
}

export function kubectlIn(namespace: string): Program {
  return program(join(programs, 'kubectl'), [`--namespace=${namespace}`]);
}

/** The stock CLI, with no server unless `env` names one. */
export function argoIn(namespace: string): Program {
  return program(join(programs, 'argo'), [], { ARGO_NAMESPACE: namespace });
}

/** Our CLI, from source. It takes the namespace from `-n` alone. */
export const tiphys = program(process.execPath, [join(repositoryRoot, 'apps/cli/src/main.ts')]);
