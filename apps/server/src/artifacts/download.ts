import { posix } from 'node:path';
import { keyOf } from '@tiphys/core';
import type { Exchange, Route } from '../operation.ts';
import { artifactPaths, artifactRoute, type OpenArtifact, type Opened, type Side } from './find.ts';
import { folderPage } from './folder-page.ts';
import { sendFile } from './send.ts';

function routesFor(side: Side, shortPrefix: string): Route[] {
  const downloads = [
    `${shortPrefix}/:namespace/:name/:nodeId/:artifact`,
    `${shortPrefix}-by-uid/:uid/:nodeId/:artifact`,
  ];
  const trees = artifactPaths('/artifact-files', side).flatMap((tree) => [tree, `${tree}/*`]);
  return [
    ...downloads.map((path) => artifactRoute(path, side, download)),
    ...trees.map((path) => artifactRoute(path, side, show)),
  ];
}

/** Argo's routes, which give an artifact as it is stored. */
export const downloadRoutes: Route[] = [
  ...routesFor('outputs', '/artifacts'),
  ...routesFor('inputs', '/input-artifacts'),
];

async function download({ reply }: Exchange, open: OpenArtifact): Promise<unknown> {
  const { store, fileName } = await open();
  if (await store.isDirectory()) return sendFile(reply, await store.openZip(fileName), `${fileName}.zip`, 'attachment');
  return sendFile(reply, await store.openStream(), fileName, 'attachment');
}

async function show(exchange: Exchange, open: OpenArtifact): Promise<unknown> {
  const opened = await open(exchange.parameters['*']);
  if (await opened.store.isDirectory()) return sendFolder(exchange, opened);
  return sendFile(exchange.reply, await opened.store.openStream(), opened.fileName, 'inline');
}

/** The paths of a folder's files, and of its empty folders, which end in a slash. */
export async function pathsIn({ artifact, store }: Opened): Promise<string[]> {
  const prefixLength = (keyOf(artifact) ?? '').replace(/^\/|\/$/g, '').length + 1;
  return (await store.list({ folders: true })).map((key) => key.replace(/^\//, '').slice(prefixLength)).filter(Boolean);
}

/** Redirects are relative, so they hold behind any proxy. */
async function sendFolder({ request, reply }: Exchange, opened: Opened): Promise<unknown> {
  const [path = ''] = request.url.split('?');
  if (!path.endsWith('/')) return reply.redirect(`./${posix.basename(path)}/`, 307);

  const entries = [...new Set((await pathsIn(opened)).map((file) => file.replace(/\/.*/s, '/')))].sort();
  if (request.headers.accept === 'application/json') return { entries };
  if (entries.includes('index.html')) return reply.redirect('./index.html', 307);
  return reply.type('text/html; charset=utf-8').send(folderPage(opened.artifact.name, entries));
}
