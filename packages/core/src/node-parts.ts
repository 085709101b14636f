// The JSON of a workflow's nodes in parts, so that a save serialises and compresses only the parts that have changed.
import { gzipSync } from 'node:zlib';
import { storedSize } from './json.ts';
import type { Nodes, NodeStatus } from './schema/status.ts';

/** Each part starts gzip's window afresh, so smaller ones would take more room. */
const nodesPerPart = 1000;

export interface Part {
  /** The stored size of its text. */
  bytes: number;
  gzip(level?: number): Buffer;
}

interface Content {
  entries: [id: string, node: NodeStatus][];
  isFirst: boolean;
  isLast: boolean;
}

/** By a part's first node. Only frozen nodes are in it, since the same object then has the same text. */
const compressed = new WeakMap<NodeStatus, Content & { bytes: number; gzipped: Buffer }>();

export function partsOf(nodes: Nodes): Part[] {
  const all = Object.entries(nodes);
  const count = Math.max(1, Math.ceil(all.length / nodesPerPart));
  return Array.from({ length: count }, (_, index) => {
    const entries = all.slice(index * nodesPerPart, (index + 1) * nodesPerPart);
    return partOf({ entries, isFirst: index === 0, isLast: index === count - 1 });
  });
}

function partOf(content: Content): Part {
  const { entries, isFirst, isLast } = content;
  const first = entries[0]?.[1];
  const earlier = first && compressed.get(first);
  if (earlier && isSame(earlier, content)) return { bytes: earlier.bytes, gzip: () => earlier.gzipped };

  const text = (isFirst ? '{' : ',') + JSON.stringify(Object.fromEntries(entries)).slice(1, isLast ? undefined : -1);
  const bytes = storedSize(text);
  function gzip(level?: number): Buffer {
    const gzipped = gzipSync(text, { level });
    const isFixed = first instanceof Object && entries.every(([, node]) => Object.isFrozen(node));
    if (isFixed) compressed.set(first, { ...content, bytes, gzipped });
    return gzipped;
  }
  return { bytes, gzip };
}

function isSame(a: Content, b: Content): boolean {
  const hasSameEnds = a.isFirst === b.isFirst && a.isLast === b.isLast && a.entries.length === b.entries.length;
  return hasSameEnds && a.entries.every(([id, node], at) => id === b.entries[at]?.[0] && node === b.entries[at][1]);
}
