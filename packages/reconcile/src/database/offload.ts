import { identityOf, nodesOf, type Workflow } from '@tiphys/core';
import type { ControllerOptions } from '../options.ts';

/** Moves the nodes into the database. Returns what to store in Kubernetes, or undefined if offloading is off. */
export async function offloadNodes(
  { config, databases, clock }: ControllerOptions,
  whole: Workflow,
): Promise<Workflow | undefined> {
  if (!databases || !config().persistence?.nodeStatusOffLoad) return undefined;
  const { nodes: _plain, compressedNodes: _compressed, ...status } = whole.status ?? {};
  const { nodes } = await databases.persistence();
  const offloadNodeStatusVersion = await nodes.save(identityOf(whole), nodesOf(whole.status), clock.now());
  return { ...whole, status: { ...status, offloadNodeStatusVersion } };
}

/** Puts offloaded nodes back, beside their version. If the database has lost them, there are none. */
export async function withOffloadedNodes(
  { databases, config }: Pick<ControllerOptions, 'databases' | 'config'>,
  stored: Workflow,
): Promise<Workflow> {
  const version = stored.status?.offloadNodeStatusVersion;
  if (!version || !databases || !config().persistence) return stored;
  const nodes = await (await databases.persistence()).nodes.load({ ...identityOf(stored), version });
  return { ...stored, status: { ...stored.status, nodes } };
}
