import { posix } from 'node:path';
import type { ArtifactStore } from '@tiphys/artifacts';
import { keyOf, own, withKey, withSubPath, type Artifact, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { may } from '../auth/access.ts';
import { ApiError, invalid } from '../errors.ts';
import type { Call, Exchange, PathParameters, Route } from '../operation.ts';
import { getRecord } from '../services/archive/records.ts';
import { withNodeOf } from '../services/workflows/chunks.ts';
import { findWorkflow } from '../services/workflows/find.ts';
import { sandboxed } from './send.ts';
import { locate, openAsCaller } from './stores.ts';

export type Side = 'inputs' | 'outputs';

export interface Opened {
  artifact: Artifact;
  store: ArtifactStore;
  /** What the step called it, which its key may not say. */
  fileName: string;
}

/** Opens the artifact that a route names, or the part of it at `subPath`. */
export type OpenArtifact = (subPath?: string) => Promise<Opened>;

/** The paths under a prefix that name an artifact of a live workflow, or of an archived one. */
export function artifactPaths(prefix: string, side: Side): string[] {
  return ['workflows/:name', 'archived-workflows/:uid'].map(
    (workflow) => `${prefix}/:namespace/${workflow}/:nodeId/${side}/:artifact`,
  );
}

export function artifactRoute(
  path: string,
  side: Side,
  send: (exchange: Exchange, open: OpenArtifact) => unknown,
): Route {
  return {
    verb: 'GET',
    path,
    // The right to an archived workflow is checked once it is found.
    access: path.includes(':uid')
      ? 'anyCaller'
      : (parameters: PathParameters) => may('get', resources.workflows, parameters),
    async handle(exchange: Exchange, call: Call) {
      const { parameters } = exchange;
      const { namespace, name, uid } = parameters;
      const stored = await (uid === undefined
        ? findWorkflow({ namespace, name }, call)
        : getRecord({ namespace, uid }, call));
      const workflow = await withNodeOf(stored, parameters.nodeId ?? '', call);
      const whole = findArtifact(workflow, side, parameters, call);
      sandboxed(exchange.reply);
      return send(exchange, async (subPath) => {
        const opened = await openPart(workflow, whole, side, subPath, call);
        return { ...opened, fileName: subPath ? posix.basename(subPath) : fileNameOf(workflow, whole) };
      });
    },
  };
}

/** It goes past any links. */
async function openPart(
  { metadata }: Workflow,
  whole: Artifact,
  side: Side,
  subPath: string | undefined,
  call: Call,
): Promise<Omit<Opened, 'fileName'>> {
  if (subPath?.split(/[/\\]/).includes('..')) throw invalid('The path of a file may not contain "..".');
  const named = withSubPath(whole, subPath);
  const store = await openAsCaller(named, metadata, call);
  // The key of an input has its subPath in it already.
  const key = subPath || side === 'inputs' ? await store.realKey() : undefined;
  if (key === undefined || key === keyOf(named)?.replace(/^\/+/, '')) return { artifact: named, store };
  const artifact = withKey(named, key);
  return { artifact, store: await openAsCaller(artifact, metadata, call) };
}

function findArtifact(workflow: Workflow, side: Side, parameters: PathParameters, call: Call): Artifact {
  const { name } = workflow.metadata;
  const { nodeId = '', artifact: artifactName } = parameters;
  const node = own(workflow.status?.nodes, nodeId);
  if (!node) throw new ApiError('NotFound', `Workflow "${name}" has no node with the ID "${nodeId}".`);
  const artifact = node[side]?.artifacts?.find((candidate) => candidate.name === artifactName);
  if (!artifact)
    throw new ApiError('NotFound', `Node "${node.name}" has no artifact "${artifactName}" in its ${side}.`);
  if (artifact.deleted) throw new ApiError('NotFound', `Artifact "${artifactName}" has been garbage-collected.`);
  return withSubPath(locate(workflow, node, artifact, call), artifact.subPath);
}

/** The default key of an artifact that is not packed is its bare name, and only the `path` that it was saved from has a type. */
function fileNameOf({ status }: Workflow, artifact: Artifact): string {
  const key = keyOf(artifact);
  const ofKey = posix.basename(key ?? artifact.name);
  if (posix.extname(ofKey)) return ofKey;
  const outputs = Object.values(status?.nodes ?? {}).flatMap((node) => node.outputs?.artifacts ?? []);
  const saved = outputs.find((output) => output.path && keyOf(output) === key) ?? artifact;
  // Any other output is an archive, whatever its key.
  const isPacked = outputs.includes(saved) && !saved.archive?.none;
  return (!isPacked && posix.basename(saved.path ?? '')) || ofKey;
}
