import { createHash } from 'node:crypto';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ProviderName } from '../cluster.ts';
import type { Ports } from '../ports.ts';
import type { Cgroup } from './cgroups.ts';

/** What the machine keeps about a sealed host. It may describe one that has since been killed. */
export interface ClusterRecord {
  cgroups: Cgroup[];
  ports: Ports;
  /** The `unshare` process, whose child is the host's PID 1. */
  pid?: number;
}

export function cgroupName(folder: string): string {
  return `tiphys-${createHash('sha256').update(folder).digest('hex').slice(0, 8)}`;
}

export async function writeRecord(folder: string, provider: ProviderName, record: ClusterRecord): Promise<void> {
  const file = join(folder, `${provider}.json`);
  await writeFile(`${file}.new`, JSON.stringify(record));
  await rename(`${file}.new`, file);
}

export async function readRecord(folder: string, provider: ProviderName): Promise<ClusterRecord | undefined> {
  const text = await readIfPresent(join(folder, `${provider}.json`));
  return text ? (JSON.parse(text) as ClusterRecord) : undefined;
}

/** The record, if its cluster still runs. Process numbers are reused, so the process must also be what we started. */
export async function readLiveRecord(
  folder: string,
  provider: ProviderName,
): Promise<Required<ClusterRecord> | undefined> {
  const record = await readRecord(folder, provider);
  if (record?.pid === undefined) return undefined;
  const environment = await readIfPresent(`/proc/${record.pid}/environ`);
  return environment?.includes(cgroupName(folder)) ? { ...record, pid: record.pid } : undefined;
}

async function readIfPresent(file: string): Promise<string | undefined> {
  try {
    return await readFile(file, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}
