/** Reaches into a running native cluster. `pid` is that of its record. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { capture, program, tool } from '@tiphys/scripts';
import { containerdSocket } from '../sealed/layout.ts';
import { within } from '../wait.ts';

function runInside(pid: number, command: string[], input?: Readable): Promise<string> {
  return capture('nsenter', ['--target', String(pid), '--mount', '--net', 'env', '-i', ...command], { input });
}

export async function ctr(pid: number, args: string[], input?: Readable): Promise<string> {
  const file = join(await tool('container-runtime'), 'root/usr/bin/ctr');
  return runInside(pid, [file, '--address', containerdSocket, '--namespace', 'k8s.io', ...args], input);
}

export async function etcdctl(pid: number, args: string[]): Promise<string> {
  return runInside(pid, [await program('kubernetes', 'etcdctl'), '--command-timeout=60s', ...args]);
}

/** Kills one of this cluster's components, and waits until it has ended. The supervisor starts it again. */
export async function killComponent(pid: number, command: string): Promise<void> {
  // Below `unshare` is init.sh, and below that the supervisor.
  const components = childrenOf(pid).flatMap(childrenOf).flatMap(childrenOf);
  const target = components.find((each) => readFileSync(`/proc/${each}/cmdline`, 'utf8').startsWith(`${command}\0`));
  if (target === undefined) throw new Error(`The cluster is not running ${command}.`);
  process.kill(target, 'SIGKILL');
  await within(60_000, async () => {
    if (existsSync(`/proc/${target}`)) throw new Error(`${command} did not end.`);
  });
}

function childrenOf(pid: number): number[] {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
}
