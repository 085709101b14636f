import { gunzipSync, gzipSync } from 'node:zlib';
import { parseJson, storedSize } from './json.ts';
import { limits } from './limits.ts';
import type { Workflow } from './schema/resources.ts';
import type { Nodes, WorkflowStatus } from './schema/status.ts';

/** A workflow's nodes, whether they are stored plain or compressed. */
export function nodesOf(status: WorkflowStatus | undefined): Nodes {
  if (!status?.compressedNodes) return status?.nodes ?? {};
  const json = gunzipSync(Buffer.from(status.compressedNodes, 'base64'), { maxOutputLength: limits.nodesBytes });
  return parseJson(json.toString()) as Nodes;
}

export function expandNodes(workflow: Workflow): Workflow {
  if (!workflow.status?.compressedNodes) return workflow;
  const { compressedNodes: _, ...status } = workflow.status;
  return { ...workflow, status: { ...status, nodes: nodesOf(workflow.status) } };
}

export interface Packed {
  workflow: Workflow;
  /** The size of the workflow as it will be stored, and with its nodes plain. */
  storedBytes: number;
  plainBytes: number;
}

/** Compresses the nodes of a large workflow. It uses gzip, the only format that released clients read. */
export function packNodes(workflow: Workflow): Packed {
  const { nodes, ...status } = workflow.status ?? {};
  const text = JSON.stringify(nodes ?? {});
  const otherBytes = storedSize(JSON.stringify({ ...workflow, status }));
  const plainBytes = storedSize(text) + otherBytes;
  if (!nodes || plainBytes <= limits.uncompressedBytes) return { workflow, storedBytes: plainBytes, plainBytes };
  const compressedNodes = gzipSync(text).toString('base64');
  return {
    workflow: { ...workflow, status: { ...status, compressedNodes } },
    storedBytes: compressedNodes.length + otherBytes,
    plainBytes,
  };
}
