import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, repositoryRoot } from '@tiphys/scripts';
import { program, type Running } from '../../support/programs.ts';
import { usageFrom, type Usage } from '../race/controller.ts';

export interface HostSettings {
  /** Of the API server. */
  url: string;
  namespace: string;
  configMap: string;
  /** The folder for its CPU profiles. */
  profiles?: string;
}

/** The controller from its source, as a process of this machine, so that it can reach loopback. */
export class HostController implements AsyncDisposable {
  readonly #settings: HostSettings;
  readonly #folder = mkdtempDisposable(join(tmpdir(), 'tiphys-bench-'));
  #running: Running | undefined;

  constructor(settings: HostSettings) {
    this.#settings = settings;
  }

  /** It has the same identity each time, like a container that is started again in its pod. */
  async start(): Promise<void> {
    const { url, namespace, configMap, profiles } = this.#settings;
    const { path } = await this.#folder;
    const kubeconfig = {
      'current-context': 'bench',
      contexts: [{ name: 'bench', context: { cluster: 'bench', user: 'bench', namespace } }],
      clusters: [{ name: 'bench', cluster: { server: url } }],
      users: [{ name: 'bench', user: {} }],
    };
    await writeFile(join(path, 'kubeconfig'), JSON.stringify(kubeconfig));
    // Plain steps need none.
    for (const name of ['amd64', 'arm64']) await writeFile(join(path, `launcher-${name}`), '');
    const profiling = profiles ? ['--cpu-prof', `--cpu-prof-dir=${profiles}`] : [];
    // The first is the image's. The second is what Node takes under a memory limit of 1 GiB.
    const flags = ['--max-semi-space-size=8', '--max-old-space-size=512', ...profiling];
    this.#running = program(process.execPath, [...flags, join(repositoryRoot, 'apps/controller/src/main.ts')]).start(
      [
        `--kubeconfig=${path}/kubeconfig`,
        `--configmap=${configMap}`,
        `--launcher-folder=${path}`,
        `--health-port=${await freePort()}`,
        '--namespaced',
        '--executor-image=executor',
        '--agent-image=agent',
        '--leader-election-identity=bench',
      ],
      { timeoutMs: 4 * 3_600_000 },
    );
  }

  /** Throws, with what it printed, if it has ended. */
  async usage(): Promise<Usage> {
    const { pid, exitCode, signalCode } = this.#running?.process ?? {};
    if (exitCode !== null || signalCode !== null) throw new Error(`The controller has ended.\n${await this.stop()}`);
    const files = await Promise.all(['stat', 'status'].map((file) => readFile(`/proc/${pid}/${file}`, 'utf8')));
    return usageFrom(files.join(''));
  }

  /** Gives the end of its log. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<string> {
    this.#running?.process.kill(signal);
    const { stdout = '', stderr = '' } = (await this.#running?.ended) ?? {};
    return (stdout + stderr).slice(-4000);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop();
    await (await this.#folder).remove();
  }
}
