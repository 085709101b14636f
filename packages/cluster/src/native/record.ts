import { createHash } from 'node:crypto';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ExposedService } from '../cluster.ts';
import type { Cgroup } from './cgroups.ts';

/** What the host keeps about a native cluster. It may describe one that has since been killed. */
export interface ClusterRecord {
  cgroups: Cgroup[];
  ports: Record<'api' | ExposedService, number>;
  /** The `unshare` process, whose child is the cluster's PID 1. */
  pid?: number;
}

export function cgroupName(folder: string): string {
  return `tiphys-${createHash('sha256').update(folder).digest('hex').slice(0, 8)}`;
}

export async function writeRecord(folder: string, record: ClusterRecord): Promise<void> {
  const file = join(folder, 'native.json');
  await writeFile(`${file}.new`, JSON.stringify(record));
  await rename(`${file}.new`, file);
}

export async function readRecord(folder: string): Promise<ClusterRecord | undefined> {
  const text = await readIfPresent(join(folder, 'native.json'));
  return text ? (JSON.parse(text) as ClusterRecord) : undefined;
}

/** The record, if its cluster still runs. Process numbers are reused, so the process must also be what we started. */
export async function readLiveRecord(folder: string): Promise<Required<ClusterRecord> | undefined> {
  const record = await readRecord(folder);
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
