// Steps as processes of this machine.
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { messageOf } from '@tiphys/core';
import { capture, program } from '@tiphys/scripts';
import { paths } from '@tiphys/step-protocol';
import { below } from '../folders.ts';
import type { ContainerPlan, Runtime, RuntimeContainer } from './contract.ts';
import { launch, type Launch } from './host-process.ts';
import { hostPathOf, layoutOf, throughLinks, visibleFolders, type Layout } from './sandbox.ts';

export type Bubblewrap = { path: string } | { whyNot: string };

/** The network is shared. Every process ends with the command, and with the run even if that is killed. */
const isolation = ['--unshare-pid', '--unshare-ipc', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'];
const kernelFolders = ['--proc', '/proc', '--dev', '/dev'];

/** The system's own comes first, since a security module may allow no other. */
export async function findBubblewrap(): Promise<Bubblewrap> {
  if (process.platform !== 'linux') return { whyNot: 'bubblewrap runs only on Linux' };
  try {
    const path = existsSync('/usr/bin/bwrap') ? '/usr/bin/bwrap' : await program('bubblewrap', 'bwrap');
    await capture(path, [...isolation, '--ro-bind', '/', '/', ...kernelFolders, 'true']);
    return { path };
  } catch (error) {
    return { whyNot: `bubblewrap cannot be used (${messageOf(error).split('\n').at(-1)})` };
  }
}

export function sandboxOf(bubblewrap: string, root: string, layout: Layout): string[] {
  return [bubblewrap, ...isolation, '--bind', root, '/', ...kernelFolders, ...layout.args];
}

export class HostRuntime implements Runtime {
  readonly description: string;
  readonly hasImages = false;
  readonly whyUnconfined: string | undefined;
  readonly #bubblewrap: string | undefined;
  readonly #visible = visibleFolders(process.env.PATH);
  readonly #layouts = new Map<string, Layout>();

  constructor(bubblewrap: Bubblewrap) {
    if ('path' in bubblewrap) this.#bubblewrap = bubblewrap.path;
    else this.whyUnconfined = bubblewrap.whyNot;
    const confinement = this.whyUnconfined
      ? `They are not confined, since ${this.whyUnconfined}`
      : 'Each has a file system of its own';
    this.description = `as processes of this machine, with its programs. ${confinement}`;
  }

  async create(plan: ContainerPlan): Promise<RuntimeContainer> {
    mkdirSync(plan.folder, { recursive: true });
    const { PATH = '', LANG = 'C.UTF-8' } = process.env;
    const env = { PATH, LANG, HOME: homedir(), ...Object.fromEntries(plan.env) };
    const { fetch, ...place } = this.#bubblewrap ? this.#confined(plan, this.#bubblewrap) : unconfined(plan);
    return {
      start: () => launch({ ...place, env }),
      async exec(command, signal) {
        const { stdout, stderr, exit, ...running } = launch({ ...place, env, command });
        const kill = (): void => running.signal('SIGKILL');
        signal.addEventListener('abort', kill);
        const [{ code }] = await Promise.all([exit, Array.fromAsync(stdout), Array.fromAsync(stderr)]);
        signal.removeEventListener('abort', kill);
        return code;
      },
      fetch: (path) => fetch(path).then((found) => (existsSync(found) ? found : undefined)),
      async remove() {},
    };
  }

  async clear(): Promise<void> {}

  #confined(
    { folder: root, command, args, outputs, mounts: given, ...plan }: ContainerPlan,
    bubblewrap: string,
  ): Place {
    const workingDir = posix.resolve('/', plan.workingDir ?? '');
    const mounts = given.map((mount) => ({ ...mount, target: throughLinks(mount.target, this.#visible) }));
    // The working directory keeps what the machine has there, and takes new files.
    const own = [
      ...outputs.map((path) => posix.resolve(workingDir, path)),
      ...mounts.map(({ target }) => target),
      posix.join(workingDir, '.own'),
    ];
    const layout = this.#layouts.get(own.join('\0')) ?? layoutOf(this.#visible, own);
    this.#layouts.set(own.join('\0'), layout);
    const binds = mounts.flatMap(({ source, target, readOnly }) => [readOnly ? '--ro-bind' : '--bind', source, target]);
    const sandbox = [...sandboxOf(bubblewrap, root, layout), ...binds, '--dir', workingDir, '--chdir', workingDir];
    return {
      command: [...command, ...args],
      cwd: '/',
      sandbox,
      fetch: (path) => hostPathOf(posix.resolve(workingDir, path), root, [...mounts, ...layout.mounts]),
    };
  }
}

type Place = Omit<Launch, 'env'> & { fetch: (path: string) => Promise<string> };

/** Every declared path is relative, and starts in the step's own folder. */
function unconfined({ folder, command, args, mounts, workingDir = '' }: ContainerPlan): Place {
  for (const { source, target } of mounts) {
    mkdirSync(dirname(below(folder, target)), { recursive: true });
    symlinkSync(source, below(folder, target));
  }
  const cwd = below(folder, workingDir);
  mkdirSync(cwd, { recursive: true });
  const words = [...command, ...args].map((word) => (word === paths.script ? join(folder, word) : word));
  return { command: words, cwd, fetch: async (path) => below(folder, posix.join(workingDir, path)) };
}
