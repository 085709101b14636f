import { once } from 'node:events';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import type { ArtifactContents } from '@tiphys/api';
import { browse, browsingLimits, TooLargeToBrowseError } from '@tiphys/artifacts';
import pLimit from 'p-limit';
import { ApiError, invalid } from '../errors.ts';
import type { Exchange, Route } from '../operation.ts';
import { pathsIn } from './download.ts';
import { artifactPaths, artifactRoute, type OpenArtifact, type Opened } from './find.ts';
import { sandboxed, sendFile } from './send.ts';

/** An artifact as the step saw it: a file, a folder or an archive all come as files under their own names. */
export const contentRoutes: Route[] = (['inputs', 'outputs'] as const).flatMap((side) =>
  artifactPaths('/artifact-contents', side).flatMap((path) => [
    artifactRoute(path, side, list),
    artifactRoute(`${path}/*`, side, sendMember),
  ]),
);

async function list(_exchange: Exchange, open: OpenArtifact): Promise<ArtifactContents> {
  const opened = await open();
  if (await opened.store.isDirectory()) {
    const paths = (await pathsIn(opened)).filter((path) => !path.endsWith('/'));
    const { entries: most } = browsingLimits;
    const cutBecause = paths.length > most ? `Only the first ${most} files are listed. Download it.` : undefined;
    return { form: 'folder', files: paths.slice(0, most).map((path) => ({ path })), cutBecause };
  }
  return reading(opened, async (browsed) => {
    if ('file' in browsed) return { form: 'file', files: [{ path: opened.fileName }] };
    const files: ArtifactContents['files'] = [];
    try {
      for await (const entry of browsed.entries) {
        if (entry.type === 'file') files.push({ path: entry.name, size: entry.size });
        else if (entry.type !== 'folder') files.push({ path: entry.name, linkTo: entry.target });
      }
    } catch (error) {
      if (!(error instanceof TooLargeToBrowseError)) throw error;
      return { form: 'archive', files, cutBecause: error.message };
    }
    return { form: 'archive', files };
  });
}

async function sendMember({ reply, parameters: { '*': path = '' } }: Exchange, open: OpenArtifact): Promise<unknown> {
  /** The source is held open until the reply has ended. */
  async function send(content: AsyncIterable<Uint8Array>): Promise<unknown> {
    const ended = reply.raw.destroyed || once(reply.raw, 'close');
    sendFile(
      sandboxed(reply, { keepsOrigin: true }),
      Readable.from(content, { objectMode: false }),
      posix.basename(path),
      'inline',
    );
    await ended;
    return reply;
  }

  const opened = await open();
  if (await opened.store.isDirectory()) return send(await (await open(path)).store.openStream());
  return reading(opened, async (browsed) => {
    if ('file' in browsed && path === opened.fileName) return send(browsed.file);
    for await (const entry of 'entries' in browsed ? browsed.entries : []) {
      if (entry.type === 'file' && entry.name === path) return send(entry.content);
    }
    throw new ApiError('NotFound', `Artifact "${opened.artifact.name}" has no file "${path}".`);
  }).catch((error: unknown) => {
    throw error instanceof TooLargeToBrowseError ? invalid(error.message) : error;
  });
}

/** A zip is read in memory. */
const zipTurn = pLimit(4);

function reading<T>(
  { artifact, store, fileName }: Opened,
  use: (browsed: Awaited<ReturnType<typeof browse>>) => Promise<T>,
): Promise<T> {
  const isZip = artifact.archive?.zip !== undefined || fileName.endsWith('.zip');
  async function read(): Promise<T> {
    const stream = await store.openStream();
    try {
      return await use(await browse(stream, isZip));
    } finally {
      stream.destroy();
    }
  }
  return isZip ? zipTurn(read) : read();
}
