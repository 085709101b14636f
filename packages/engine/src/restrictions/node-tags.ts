import { createHmac, type KeyObject } from 'node:crypto';
import type { Nodes, NodeStatus, NodeType } from '@tiphys/core';
import { nodeText } from './canonical.ts';

/** A tag is keyed, so a forger cannot search for a match and 48 bits are enough. */
const tagLength = 8;
/** The nodes that a stock client's retry reopens. */
const groupTypes: ReadonlySet<NodeType> = new Set(['Steps', 'DAG', 'StepGroup', 'TaskGroup', 'Retry']);

export interface NodeTags {
  /** Stands for all of the node but its own edges, which a retry changes. */
  whole: string;
  /** For a group: stands for what it keeps when it is reopened. */
  place?: string;
}

/**
 * Short digests of each node, by ID. They cover the edges that lead to a node, so they stay the same when nodes are
 * removed with all that follows them, and not when a step is removed and its dependants are kept.
 */
export function tagNodes(nodes: Nodes, key: KeyObject, uid: string): Map<string, NodeTags> {
  const edges = new Map<string, string[]>();
  for (const [id, node] of Object.entries(nodes)) {
    for (const field of ['children', 'outboundNodes'] as const) {
      for (const target of node[field] ?? []) {
        if (!edges.has(target)) edges.set(target, []);
        edges.get(target)?.push(`${field}/${id}`);
      }
    }
  }
  const tags = new Map<string, NodeTags>();
  for (const [id, node] of Object.entries(nodes)) {
    const tag = (kind: keyof NodeTags, fields: NodeStatus): string =>
      createHmac('sha256', key)
        .update(nodeText([kind, uid, id, edges.get(id)?.sort(), { ...fields, children: null, outboundNodes: null }]))
        .digest('base64url')
        .slice(0, tagLength);
    tags.set(id, {
      whole: tag('whole', node),
      place: groupTypes.has(node.type) ? tag('place', placeOf(node)) : undefined,
    });
  }
  return tags;
}

/** What says which node this is, and nothing of what became of it. */
export function placeOf(node: NodeStatus): NodeStatus {
  const { id, name, displayName, type, templateName, templateRef, templateScope, boundaryID, nodeFlag } = node;
  return { id, name, displayName, type, templateName, templateRef, templateScope, boundaryID, nodeFlag };
}

export function joinTags(tags: ReadonlyMap<string, NodeTags>): string {
  return Array.from(tags.values(), ({ whole, place = '' }) => whole + place).join('');
}

export function splitTags(joined: string): Set<string> {
  return new Set(joined.match(new RegExp(`.{${tagLength}}`, 'g')));
}

/** One text for all nodes, with the order of their edges. */
export function nodesText(nodes: Nodes, tags: ReadonlyMap<string, NodeTags>): string {
  const rows = Object.entries(nodes).map(([id, { children, outboundNodes }]) =>
    nodeText({ tag: tags.get(id)?.whole, children, outboundNodes }),
  );
  return rows.sort().join('');
}
