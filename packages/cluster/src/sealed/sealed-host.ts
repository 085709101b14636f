import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { ProviderName } from '../cluster.ts';
import { within } from '../wait.ts';
import { destroyCgroups, planCgroups } from './cgroups.ts';
import { type ClusterRecord, cgroupName, readLiveRecord, readRecord } from './record.ts';

const canRunHere = (): boolean => process.platform === 'linux' && process.getuid?.() === 0;

/**
 * Linux namespaces and cgroups with no route out, in which a cluster's programs run as root. Ending its first process
 * ends them all, and the machine is left as it was. `boot` starts one.
 */
export class SealedHost {
  readonly #folder: string;
  readonly #provider: ProviderName;

  constructor(folder: string, provider: ProviderName) {
    this.#folder = folder;
    this.#provider = provider;
  }

  refuseUnlessPossible(): void {
    if (canRunHere()) return;
    throw new Error(`The ${this.#provider} cluster needs root on Linux. Run as root, or start Docker and use kind.`);
  }

  async isRunning(): Promise<boolean> {
    return (await readLiveRecord(this.#folder, this.#provider)) !== undefined;
  }

  async record(): Promise<Required<ClusterRecord>> {
    const record = await readLiveRecord(this.#folder, this.#provider);
    if (!record) throw new Error('The cluster is not running. Start it with `tiphys up`.');
    return record;
  }

  /** Repeats `check` until it passes, and gives up at once if the host ends. */
  async waitFor(what: string, check: (record: ClusterRecord) => Promise<unknown>): Promise<void> {
    const isAlive = await within(180_000, async () => {
      const record = await readLiveRecord(this.#folder, this.#provider);
      if (record) await check(record);
      return record !== undefined;
    }).catch((cause: unknown) => {
      throw new Error(`${what} did not become ready.`, { cause });
    });
    if (isAlive) return;
    throw new Error(
      `The cluster could not start:\n${await readFile(join(this.#folder, 'logs/supervisor.log'), 'utf8')}`,
    );
  }

  async remove(): Promise<void> {
    const record = await readRecord(this.#folder, this.#provider);
    // Without a record, somebody may have deleted the folder of a running cluster.
    if (record) await destroyCgroups(record.cgroups);
    else if (canRunHere()) await destroyCgroups(await planCgroups(cgroupName(this.#folder)));
    // Its PID 1 is dead by now, and the parent follows by itself.
    await within(30_000, async () => {
      if (await this.isRunning()) throw new Error(`The cluster in ${this.#folder} did not stop.`);
    });
    await rm(this.#folder, { recursive: true, force: true });
  }
}
