/** What the providers share of the faults that tests cause. Both run containerd and one etcd. */

/** The arguments with which `ctr` kills a container. */
export function killArguments(containerId: string): string[] {
  return ['tasks', 'kill', '--signal=SIGKILL', containerId.replace('containerd://', '')];
}

export async function compact(etcdctl: (args: string[]) => Promise<string>): Promise<void> {
  const reply = await etcdctl(['get', '/', '--write-out=json']);
  const { header } = JSON.parse(reply) as { header: { revision: number } };
  await etcdctl(['compaction', '--physical', String(header.revision)]);
}
