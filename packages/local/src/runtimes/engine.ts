// Docker and Podman, through their commands, which know the user's contexts and logins.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { text } from 'node:stream/consumers';
import type { ContainerPlan, Exit, Process, Runtime, RuntimeContainer } from './contract.ts';

const runLabel = 'io.argoproj.workflows.local-run';
/** An env file holds neither a line break nor a longer line. */
const fitsEnvFile = /^[^\r\n]{0,16000}$/;

type Command = 'docker' | 'podman';

export async function openEngine(command: Command): Promise<Runtime | undefined> {
  const answers = await call(command, ['ps', '--quiet'], { signal: AbortSignal.timeout(20_000) }).then(
    () => true,
    () => false,
  );
  return answers ? new EngineRuntime(command) : undefined;
}

/** In a process group of its own, so that Ctrl-C reaches only the run, which stops its steps in order. */
async function call(
  command: Command,
  args: string[],
  options: { signal?: AbortSignal; env?: NodeJS.ProcessEnv } = {},
): Promise<string> {
  const child = spawn(command, args, { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const [[code], stdout, stderr] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  if (code === 0) return stdout.trim();
  throw new Error(`${command} ${args[0]}: ${stderr.trim().split('\n').at(-1)}`);
}

class EngineRuntime implements Runtime {
  readonly description: string;
  readonly hasImages = true;
  readonly #command: Command;
  readonly #images = new Map<string, Promise<unknown>>();

  constructor(command: Command) {
    this.#command = command;
    this.description = `in their images, through ${command}`;
  }

  async create(plan: ContainerPlan, signal: AbortSignal, say: (line: string) => void): Promise<RuntimeContainer> {
    const { image, command, args, env, workingDir, user, hostAliases, mounts, folder } = plan;
    await this.#provide(plan, signal, say);
    // Values may be secret, and other users can read a command line.
    const variables = [...env, ['TINI_KILL_PROCESS_GROUP', '1'] as const];
    const { inFile = [], inherited = [] } = Object.groupBy(variables, ([, value]) =>
      fitsEnvFile.test(value) ? 'inFile' : 'inherited',
    );
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, 'env'), inFile.map(([name, value]) => `${name}=${value}\n`).join(''), { mode: 0o600 });
    const quoted = (field: string): string => `"${field.replaceAll('"', '""')}"`;
    const name = `tiphys-${randomUUID()}`;
    const flags = [
      `--name=${name}`,
      `--label=${runLabel}=${plan.run}`,
      '--network=host',
      // As process 1, a command would ignore SIGTERM.
      '--init',
      `--env-file=${join(folder, 'env')}`,
      ...inherited.map(([variable]) => `--env=${variable}`),
      ...(command.length > 0 ? [`--entrypoint=${command[0]}`] : []),
      ...(workingDir ? [`--workdir=${posix.resolve('/', workingDir)}`] : []),
      ...(user ? [`--user=${user}`] : []),
      ...hostAliases.flatMap(({ ip, hostnames = [] }) => hostnames.map((host) => `--add-host=${host}:${ip}`)),
      ...mounts.map(
        ({ source, target, readOnly }) =>
          `--mount=type=bind,${quoted(`source=${source}`)},${quoted(`target=${target}`)}${readOnly ? ',readonly' : ''}`,
      ),
    ];
    await call(this.#command, ['create', ...flags, '--', image, ...command.slice(1), ...args], {
      env: { ...process.env, ...Object.fromEntries(inherited) },
    });
    if (workingDir && this.#command === 'podman') await makeWorkingDir(name, workingDir, folder);
    return new EngineContainer(this.#command, name, folder);
  }

  async clear(run: string): Promise<void> {
    const left = await call(this.#command, ['ps', '--all', '--quiet', `--filter=label=${runLabel}=${run}`]);
    if (left) await call(this.#command, ['rm', '--force', '--volumes', ...left.split('\n')]);
  }

  /** Once for each image, unless that fails. */
  async #provide(
    { image, imagePullPolicy }: ContainerPlan,
    signal: AbortSignal,
    say: (line: string) => void,
  ): Promise<void> {
    const pull = async (cause?: unknown): Promise<void> => {
      if (imagePullPolicy === 'Never') throw cause;
      say(`Pulling ${image}`);
      await call(this.#command, ['pull', '--quiet', '--', image], { signal });
    };
    const isFirst = !this.#images.has(image);
    const provided =
      this.#images.get(image) ??
      (imagePullPolicy === 'Always'
        ? pull()
        : call(this.#command, ['image', 'inspect', '--format={{.Id}}', '--', image]).catch(pull));
    this.#images.set(image, provided);
    try {
      await provided;
    } catch (error) {
      if (isFirst) this.#images.delete(image);
      throw error;
    }
  }
}

/** Podman does not make it, as Docker and the kubelet do. Copying nothing into a folder makes it, or leaves it as it is. */
async function makeWorkingDir(container: string, workingDir: string, scratch: string): Promise<void> {
  await mkdir(join(scratch, 'empty'));
  let path = '/';
  for (const name of workingDir.split('/').filter(Boolean)) {
    path = posix.join(path, name);
    // One on a read-only volume is there already.
    await call('podman', ['cp', `${join(scratch, 'empty')}/.`, `${container}:${path}`]).catch(() => {});
  }
}

interface State {
  Running: boolean;
  ExitCode: number;
  OOMKilled: boolean;
  Error?: string;
}

class EngineContainer implements RuntimeContainer {
  readonly #command: Command;
  readonly #name: string;
  readonly #folder: string;
  #hasEnded = false;

  constructor(command: Command, name: string, folder: string) {
    this.#command = command;
    this.#name = name;
    this.#folder = folder;
  }

  start(): Process {
    this.#hasEnded = false;
    const child = spawn(this.#command, ['start', '--attach', this.#name], {
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const exit = once(child, 'exit').then(([code]) => {
      this.#hasEnded = true;
      return this.#exit(code as number | null);
    });
    const signal = async (name: string): Promise<unknown> =>
      (await this.#untilRunning()) && call(this.#command, ['kill', `--signal=${name}`, this.#name]);
    // It may have ended meanwhile.
    return { stdout: child.stdout, stderr: child.stderr, exit, signal: (name) => void signal(name).catch(() => {}) };
  }

  async exec(command: string[], signal: AbortSignal): Promise<number> {
    if (!(await this.#untilRunning())) return 1;
    return call(this.#command, ['exec', this.#name, ...command], { signal }).then(
      () => 0,
      () => 1,
    );
  }

  async fetch(path: string): Promise<string | undefined> {
    const workingDir = path.startsWith('/')
      ? '/'
      : await call(this.#command, ['inspect', '--format={{.Config.WorkingDir}}', this.#name]);
    const copy = join(await mkdtemp(join(this.#folder, 'output-')), 'copy');
    // Podman always follows a link, and has no flag for it.
    const flags = this.#command === 'docker' ? ['--follow-link'] : [];
    try {
      await call(this.#command, ['cp', ...flags, `${this.#name}:${posix.resolve('/', workingDir, path)}`, copy]);
      return copy;
    } catch (error) {
      if (/could not (find|be found)|no such (file|container:path)/i.test(String(error))) return undefined;
      throw error;
    }
  }

  async remove(): Promise<void> {
    await call(this.#command, ['rm', '--force', '--volumes', this.#name]);
  }

  async #exit(attached: number | null): Promise<Exit> {
    if (attached === 0) return { code: 0 };
    const { Running, ExitCode, OOMKilled, Error: message } = await this.#state();
    if (message || Running || ExitCode === 0)
      return {
        code: 128,
        reason: 'StartError',
        message: message || `${this.#command} could not run it, and its log says why`,
      };
    return { code: ExitCode, reason: OOMKilled ? 'OOMKilled' : undefined };
  }

  /** False if it has ended. */
  async #untilRunning(): Promise<boolean> {
    while (!this.#hasEnded) if ((await this.#state()).Running) return true;
    return false;
  }

  async #state(): Promise<State> {
    return JSON.parse(await call(this.#command, ['inspect', '--format={{json .State}}', this.#name])) as State;
  }
}
