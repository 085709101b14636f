import { isFinished, nodesOf, type Workflow } from '@tiphys/core';
import { effectivePhase } from '../graph/edges.ts';
import { resubmit } from '../resubmit.ts';
import { nodeText } from './canonical.ts';
import { originAnnotation } from './origin.ts';
import { refusalOf } from './private-annotations.ts';
import { nodeName } from './rewrite.ts';
import { readableNodes } from './seal.ts';

/**
 * Takes a memoized resubmit as a request: its status is made again from the original, which must be believed.
 * Gives instead the names of what the original does not bear out.
 */
export function checkMemoized(given: Workflow, original: Workflow | undefined): Workflow | { changes: string[] } {
  const { name = '' } = given.metadata;
  const claims = Object.values(readableNodes(given.status)).filter(
    (node) => node.phase === 'Succeeded' || (typeof node.message === 'string' && effectivePhase(node) === 'Succeeded'),
  );
  const stored = original?.status?.storedWorkflowTemplateSpec;
  if (!original || !stored || !isFinished(original.status?.phase) || refusalOf(original) !== undefined) {
    return { changes: claims.length > 0 ? claims.map(nodeName) : ['status.nodes'] };
  }

  const ran = new Map(Object.values(nodesOf(original.status)).map((node) => [node.name, node]));
  const unfounded = claims.filter((claim) => {
    const node = ran.get(original.metadata.name + claim.name.slice(name.length));
    const isSame = nodeText({ outputs: node?.outputs }) === nodeText({ outputs: claim.outputs });
    return !node || effectivePhase(node) !== 'Succeeded' || !isSame;
  });
  if (unfounded.length > 0) return { changes: unfounded.map(nodeName) };

  const unnamed = { ...original, spec: {}, metadata: { ...original.metadata, generateName: '' } };
  const { status } = resubmit(unnamed, { memoized: { nameSuffix: name } });
  const annotations = { ...given.metadata.annotations, ...originAnnotation(given, stored) };
  return { ...given, metadata: { ...given.metadata, annotations }, status };
}
