import { nodesOf } from './compression.ts';
import { own } from './json.ts';
import { isFinished } from './phases.ts';
import type { WorkflowStatus } from './schema/status.ts';

/** What is wrong with the status of a completed workflow: live nodes, dangling edges and locks. Empty if nothing is. */
export function findLooseEnds(status: WorkflowStatus | undefined): string[] {
  const nodes = nodesOf(status);
  const found: string[] = [];
  for (const node of Object.values(nodes)) {
    if (!isFinished(node.phase) || node.daemoned) found.push(`${node.name} is still ${node.phase}`);
    for (const id of [...(node.children ?? []), ...(node.outboundNodes ?? [])]) {
      if (!own(nodes, id)) found.push(`${node.name} points to ${id}, which does not exist`);
    }
  }
  const { mutex, semaphore } = status?.synchronization ?? {};
  for (const held of mutex?.holding ?? []) found.push(`mutex ${held.mutex} is still held`);
  for (const held of semaphore?.holding ?? []) {
    if (held.holders?.length) found.push(`semaphore ${held.semaphore} is still held`);
  }
  return found;
}
