import { hash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import type { Readable } from 'node:stream';
import { capture, program } from '@tiphys/scripts';
import type { Cluster } from '../cluster.ts';
import { type KindSettings, kindConfig } from './config.ts';

/** How to reach a Docker engine other than the user's. */
export interface Engine {
  /** The folder that has the `docker` command. */
  programs: string;
  env: NodeJS.ProcessEnv;
}

/** The `kind` and `docker` commands, for the nodes of one cluster. */
export class Kind {
  readonly #cluster: Pick<Cluster, 'name' | 'folder' | 'kubeconfig'>;
  readonly #engine: () => Promise<Engine | undefined>;

  constructor(cluster: Pick<Cluster, 'name' | 'folder' | 'kubeconfig'>, engine: () => Promise<Engine | undefined>) {
    this.#cluster = cluster;
    this.#engine = engine;
  }

  get controlPlane(): string {
    return `${this.#cluster.name}-control-plane`;
  }

  /** Each of our nodes has a mount at this path. So the nodes prove whose they are, where a record could be stale. */
  get #ownerMark(): string {
    return `/tiphys-${hash('sha256', this.#cluster.folder).slice(0, 12)}`;
  }

  /** The containers of our nodes that run. */
  runningNodes(): Promise<string[]> {
    return this.#nodes([`--filter=volume=${this.#ownerMark}`]);
  }

  async create(settings: KindSettings): Promise<void> {
    const { name, folder, kubeconfig } = this.#cluster;
    if ((await this.#nodes(['--all'])).length > 0) {
      const remedy = `Set TIPHYS_CLUSTER to another name, or remove it with \`kind delete cluster --name ${name}\`.`;
      throw new Error(`Docker has a kind cluster named ${name} that is not this one. ${remedy}`);
    }
    const mark = { hostPath: join(folder, 'owner'), containerPath: this.#ownerMark, readOnly: true };
    await mkdir(mark.hostPath, { recursive: true });
    const config = JSON.stringify(kindConfig({ ...settings, mounts: [mark, ...settings.mounts] }));
    try {
      // Without --retain, kind removes the nodes that failed, and their logs with them.
      await this.#kind(['create', 'cluster', '--retain', '--config=-', '--kubeconfig', kubeconfig], config);
    } catch (cause) {
      const { message, output = message } = cause as Error & { output?: string };
      await this.#saveLogs(output);
      throw new Error(`kind could not create the cluster:\n${causesIn(output)}`, { cause });
    }
  }

  async delete(): Promise<void> {
    const own = await this.#nodes(['--all', `--filter=volume=${this.#ownerMark}`]);
    if (own.length > 0) await this.docker(['rm', '--force', '--volumes', ...own]);
  }

  ctr(node: string, args: string[], input?: Readable): Promise<string> {
    return this.docker(['exec', '--interactive', node, 'ctr', '--namespace=k8s.io', ...args], input);
  }

  async docker(args: string[], input?: Readable): Promise<string> {
    return capture('docker', args, { env: await this.#environment(), input });
  }

  async #nodes(filters: string[]): Promise<string[]> {
    const label = `--filter=label=io.x-k8s.kind.cluster=${this.#cluster.name}`;
    return (await this.docker(['ps', '--format={{.Names}}', label, ...filters])).split('\n').filter(Boolean);
  }

  async #saveLogs(output: string): Promise<void> {
    const logs = join(this.#cluster.folder, 'logs');
    await mkdir(logs, { recursive: true });
    await writeFile(join(logs, 'kind.log'), output);
    // It fails if any part is missing, and still writes the others.
    await this.#kind(['export', 'logs', logs]).catch(() => {});
  }

  async #kind(args: string[], input?: string): Promise<void> {
    // kind would otherwise take Podman or nerdctl where it finds them.
    const env = { ...(await this.#environment()), KIND_EXPERIMENTAL_PROVIDER: 'docker' };
    await capture(await program('kind'), [...args, '--name', this.#cluster.name], { env, input });
  }

  async #environment(): Promise<NodeJS.ProcessEnv> {
    const engine = await this.#engine();
    return engine ? { ...engine.env, PATH: engine.programs + delimiter + process.env.PATH } : {};
  }
}

/** kubeadm runs at a high log level, and ends with a Go stack. These lines say what went wrong. */
export function causesIn(output: string): string {
  const lines = output.trim().split('\n');
  const causes = lines.filter((line) =>
    /^\s*(ERROR: |error[: ]|\[ERROR |Command Output: (docker|Error|Unable))/.test(line),
  );
  return (causes.length > 0 ? [...new Set(causes)] : lines.slice(-5)).join('\n');
}
