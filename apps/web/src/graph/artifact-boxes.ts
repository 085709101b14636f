import { keyOf, type Artifact, type NodeStatus } from '@tiphys/core';
import type { ArtifactBox, Picture } from './picture.ts';
import { attemptsOf, isGroup, isTemplateCall, type Structure } from './structure.ts';

function isLog({ name, path }: Artifact): boolean {
  return name.endsWith('-logs') && !path;
}

/** Adds a box for each artifact of the steps that are drawn, between the step that makes it and those that read it. */
export function addArtifacts({ boxes, next, boxOf }: Picture, { nodes }: Structure): void {
  const byPlace = new Map<string, string>();
  function add(node: NodeStatus, side: ArtifactBox['side'], artifact: Artifact, place: string): string {
    const id = `${node.id}/${side}/${artifact.name}`;
    boxes.set(id, { kind: 'artifact', id, artifact, node, side });
    next.set(id, new Set());
    byPlace.set(place, id);
    return id;
  }

  // In running order, so that a step reads only what an earlier one wrote.
  for (const step of nodes.values()) {
    const box = boxes.get(boxOf.get(step.id) ?? '');
    const node = attemptsOf(nodes, step).at(-1) ?? step;
    if (box?.kind !== 'step' || box.node !== step || isTemplateCall(node) || isGroup(node)) continue;
    for (const artifact of node.inputs?.artifacts ?? []) {
      const place = artifact.git?.repo ?? artifact.http?.url ?? keyOf(artifact);
      if (!place) continue;
      // An input with a subPath lies below the key of its output.
      const holders = place
        .split('/')
        .map((_, index, segments) => segments.slice(0, segments.length - index).join('/'));
      const known = holders.flatMap((holder) => byPlace.get(holder) ?? [])[0];
      next.get(known ?? add(node, 'inputs', artifact, place))?.add(box.id);
    }
    for (const artifact of node.outputs?.artifacts ?? []) {
      const place = artifact.http?.url ?? keyOf(artifact);
      if (place && !isLog(artifact)) next.get(box.id)?.add(add(node, 'outputs', artifact, place.replace(/\/$/, '')));
    }
  }
}
