import zlib, { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { isChunk } from './chunks.ts';
import { parseJson, storedSize } from './json.ts';
import { limits } from './limits.ts';
import { partsOf } from './node-parts.ts';
import type { Workflow } from './schema/resources.ts';
import type { Nodes, WorkflowStatus } from './schema/status.ts';

/** A workflow's nodes, whether they are stored plain or compressed. */
export function nodesOf(status: WorkflowStatus | undefined): Nodes {
  if (!status?.compressedNodes) return status?.nodes ?? {};
  const bytes = Buffer.from(status.compressedNodes, 'base64');
  const json = decompressorFor(bytes)(bytes, { maxOutputLength: limits.nodesBytes });
  return parseJson(json.toString()) as Nodes;
}

/** Argo can be set to any of the three, and does not record which. Brotli alone has no magic number. */
function decompressorFor(bytes: Buffer): (bytes: Buffer, options: { maxOutputLength: number }) => Buffer {
  const magic = bytes.toString('hex', 0, 4);
  if (magic.startsWith('1f8b')) return gunzipSync;
  // Not imported by name, since the CLI must load on Node 20, which lacks it.
  return magic === '28b52ffd' ? zlib.zstdDecompressSync : brotliDecompressSync;
}

export function expandNodes(workflow: Workflow): Workflow {
  if (!workflow.status?.compressedNodes) return workflow;
  const { compressedNodes: _, ...status } = workflow.status;
  return { ...workflow, status: { ...status, nodes: nodesOf(workflow.status) } };
}

/** Nodes of this size mostly fit in the object with room to spare. */
const mostQuickBytes = 4 * 1024 * 1024;

export interface Packed {
  workflow: Workflow;
  /** The size of the workflow as it will be stored, and with its nodes plain. */
  storedBytes: number;
  plainBytes: number;
}

/** Compresses the nodes of a large workflow. It uses gzip, the only format that released clients read. */
export function packNodes(workflow: Workflow): Packed {
  const { nodes, ...status } = workflow.status ?? {};
  const parts = partsOf(nodes ?? {});
  const otherBytes = storedSize(JSON.stringify({ ...workflow, status }));
  const plainBytes = parts.reduce((sum, { bytes }) => sum + bytes, otherBytes);
  // One that has chunks is written often. The API server takes a text much faster than as much JSON, and speed counts more than size.
  const isBusy = Object.values(nodes ?? {}).some(isChunk);
  if (!nodes || (plainBytes <= limits.uncompressedBytes && !isBusy))
    return { workflow, storedBytes: plainBytes, plainBytes };
  const level = isBusy && plainBytes < mostQuickBytes ? zlib.constants.Z_BEST_SPEED : undefined;
  // To every reader of gzip, members that follow one another are one text.
  const compressedNodes = Buffer.concat(parts.map((part) => part.gzip(level))).toString('base64');
  return {
    workflow: { ...workflow, status: { ...status, compressedNodes } },
    storedBytes: compressedNodes.length + otherBytes,
    plainBytes,
  };
}
