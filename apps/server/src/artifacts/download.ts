import { posix } from 'node:path';
import type { ArtifactStore } from '@tiphys/artifacts';
import { keyOf, own, withKey, withSubPath, type Artifact, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { create as contentDisposition } from 'content-disposition';
import type { FastifyReply } from 'fastify';
import mime from 'mime';
import { may } from '../auth/access.ts';
import { ApiError, invalid } from '../errors.ts';
import type { Call, Exchange, PathParameters, Route } from '../operation.ts';
import { getRecord } from '../services/archive/records.ts';
import { findWorkflow, withNodes } from '../services/workflows/find.ts';
import { folderPage } from './folder-page.ts';
import { locate, openAsCaller } from './stores.ts';

type Side = 'inputs' | 'outputs';

/** Anybody's step wrote what is served here, so a browser must run none of it and keep it apart from our origin. */
const hostileContent = {
  'Content-Security-Policy':
    "sandbox; base-uri 'none'; default-src 'none'; img-src 'self' data:; style-src 'self' 'unsafe-inline'",
  'X-Frame-Options': 'SAMEORIGIN',
};

function routesFor(side: Side, shortPrefix: string): Route[] {
  const files = '/artifact-files';
  const trees = ['workflows/:name', 'archived-workflows/:uid'].map(
    (workflow) => `${files}/:namespace/${workflow}/:nodeId/${side}/:artifact`,
  );
  const downloads = [
    `${shortPrefix}/:namespace/:name/:nodeId/:artifact`,
    `${shortPrefix}-by-uid/:uid/:nodeId/:artifact`,
  ];
  return [...downloads, ...trees, ...trees.map((tree) => `${tree}/*`)].map((path) => ({
    verb: 'GET',
    path,
    // The right to an archived workflow is checked once it is found.
    access: path.includes(':uid')
      ? 'anyCaller'
      : (parameters: PathParameters) => may('get', resources.workflows, parameters),
    async handle(exchange: Exchange, call: Call) {
      const { namespace, name, uid } = exchange.parameters;
      const workflow = await (uid === undefined
        ? findWorkflow({ namespace, name }, call)
        : getRecord({ namespace, uid }, call));
      const { artifact, store } = await openArtifact(withNodes(workflow), side, exchange.parameters, call);
      exchange.reply.headers(hostileContent);
      if (!(await store.isDirectory())) {
        return sendFile(exchange.reply, store, artifact, path.startsWith(files) ? 'inline' : 'attachment');
      }
      if (path.startsWith(files)) return sendFolder(exchange, store, artifact);
      throw invalid(`Artifact "${artifact.name}" is a folder. Its files are under /artifact-files.`);
    },
  }));
}

export const downloadRoutes: Route[] = [
  ...routesFor('outputs', '/artifacts'),
  ...routesFor('inputs', '/input-artifacts'),
];

/** The part of the artifact that the path names, past any links. */
async function openArtifact(
  workflow: Workflow,
  side: Side,
  parameters: PathParameters,
  call: Call,
): Promise<{ artifact: Artifact; store: ArtifactStore }> {
  const subPath = parameters['*'];
  if (subPath?.split(/[/\\]/).includes('..')) throw invalid('The path of a file may not contain "..".');
  const named = withSubPath(findArtifact(workflow, side, parameters, call), subPath);
  const store = await openAsCaller(named, workflow.metadata, call);
  // The key of an input has its subPath in it already.
  const key = subPath || side === 'inputs' ? await store.realKey() : undefined;
  if (key === undefined || key === keyOf(named)?.replace(/^\/+/, '')) return { artifact: named, store };
  const artifact = withKey(named, key);
  return { artifact, store: await openAsCaller(artifact, workflow.metadata, call) };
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

async function sendFile(reply: FastifyReply, store: ArtifactStore, artifact: Artifact, type: string): Promise<unknown> {
  const fileName = posix.basename(keyOf(artifact) ?? artifact.name);
  const contentType = mime.getType(fileName) ?? 'application/octet-stream';
  const content = await store.openStream();
  return reply
    .type(contentType.startsWith('text/') ? `${contentType}; charset=utf-8` : contentType)
    .header('Content-Disposition', contentDisposition(fileName, { type }))
    .send(content);
}

/** Redirects are relative, so they hold behind any proxy. */
async function sendFolder({ request, reply }: Exchange, store: ArtifactStore, artifact: Artifact): Promise<unknown> {
  const [path = ''] = request.url.split('?');
  if (!path.endsWith('/')) return reply.redirect(`./${posix.basename(path)}/`, 307);

  const prefixLength = (keyOf(artifact) ?? '').replace(/^\/|\/$/g, '').length + 1;
  const below = (await store.list({ folders: true })).map((key) => key.replace(/^\//, '').slice(prefixLength));
  const entries = [...new Set(below.map((file) => file.replace(/\/.*/s, '/')))].filter(Boolean).sort();
  if (request.headers.accept === 'application/json') return { entries };
  if (entries.includes('index.html')) return reply.redirect('./index.html', 307);
  return reply.type('text/html; charset=utf-8').send(folderPage(artifact.name, entries));
}
