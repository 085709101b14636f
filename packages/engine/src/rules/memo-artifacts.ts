import {
  formatTime,
  locationOf,
  parseTime,
  storedParts,
  type Artifact,
  type NodeStatus,
  type Outputs,
} from '@tiphys/core';
import { isWork } from '../graph/edges.ts';
import type { Context } from './contract.ts';

// A cache entry only names its artifacts. They belong to the workflow that made them, whose artifact GC may delete them.

/** The run that wrote an entry. */
export interface Maker {
  name: string;
  uid: string;
  run: number;
  /** The earliest time at which `ttlStrategy` can delete the workflow. */
  keptUntil?: string;
}

/** How long a workflow without a deadline is taken to need the artifacts of a hit. */
const neededForMs = 24 * 60 * 60_000;
/** The field is an int32. */
const longestTtlSeconds = 2 ** 31;

export function makerOf({ identity: { name, uid }, number, spec, now }: Context): Maker {
  const seconds = Math.min(...Object.values(spec.ttlStrategy ?? {}).filter((value) => typeof value === 'number'));
  return {
    name,
    uid,
    run: number,
    keptUntil: seconds > longestTtlSeconds ? undefined : formatTime(now + seconds * 1000),
  };
}

export function isCollected({ artifactGC }: Artifact): boolean {
  return Boolean(artifactGC?.strategy) && artifactGC?.strategy !== 'Never';
}

/** The artifact with the workflow's strategy written into it, unless it has its own. */
export function withStrategy({ spec }: Context, artifact: Artifact): Artifact {
  const strategy = artifact.artifactGC?.strategy || spec.artifactGC?.strategy;
  return strategy ? { ...artifact, artifactGC: { ...artifact.artifactGC, strategy } } : artifact;
}

/** The outputs of a node that is about to end, in which each artifact says when it will be deleted. */
export function withLifetimes(run: Context, node: NodeStatus, outputs: Outputs | undefined): Outputs | undefined {
  if (!outputs?.artifacts) return outputs;
  if (isWork(node)) return { ...outputs, artifacts: outputs.artifacts.map((each) => withStrategy(run, each)) };

  const identify = (artifact: Artifact): string => JSON.stringify(locationOf(artifact));
  const sources = new Map<string, Artifact>();
  const within = new Set([node]);
  for (const member of within) {
    for (const id of member.children ?? []) within.add(run.nodes.byId.get(id) ?? node);
    for (const artifact of member.outputs?.artifacts ?? []) {
      if (member.memoizationStatus?.hit) sources.set(identify(artifact), borrowed(artifact));
      else if (isWork(member)) sources.set(identify(artifact), withStrategy(run, artifact));
    }
  }
  const artifacts = outputs.artifacts.map((artifact) => {
    const parts = storedParts(artifact).map((part) => sources.get(identify(part)) ?? borrowed(withStrategy(run, part)));
    // A fan-in lasts as long as the first of its members to go.
    const first = parts.find((part) => part.artifactGC?.strategy === 'OnWorkflowCompletion') ?? parts.find(isCollected);
    const { artifactGC } = first ?? parts[0] ?? {};
    return { ...artifact, artifactGC };
  });
  return { ...outputs, artifacts };
}

/** An artifact that may be another workflow's can be vouched for only while this run lasts. */
function borrowed(artifact: Artifact): Artifact {
  return isCollected(artifact) ? { ...artifact, artifactGC: { strategy: 'OnWorkflowCompletion' } } : artifact;
}

/** Whether the artifact can be counted on for the rest of this run: always, only while its maker exists, or not. */
export function lifetimeOf(run: Context, artifact: Artifact, maker: Maker | undefined): 'kept' | 'withMaker' | 'lost' {
  if (!isCollected(artifact)) return 'kept';
  if (!maker) return 'lost';
  const isOwn = maker.uid === run.identity.uid;
  if (artifact.artifactGC?.strategy !== 'OnWorkflowDeletion')
    return isOwn && maker.run === run.number ? 'kept' : 'lost';
  if (isOwn) return 'kept';
  const neededUntil = run.guard(false).deadline ?? run.now + neededForMs;
  return (parseTime(maker.keptUntil) ?? Infinity) > neededUntil ? 'withMaker' : 'lost';
}

/** An archived log is an artifact too, but a hit can do without one that no template reads. */
export function isUnreadLog({ library }: Context, { name }: Artifact): boolean {
  return name.endsWith('-logs') && !library.all().some((template) => JSON.stringify(template).includes(name));
}
