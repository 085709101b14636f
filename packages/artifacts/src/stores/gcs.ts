import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { ArtifactLocation } from '@tiphys/core';
import { ArtifactNotFoundError, MissingBucketError, TransientError } from '../errors.ts';
import type { Driver, DriverContext } from '../store.ts';
import { createAgents } from './agents.ts';
import { bucketDriver } from './bucket-driver.ts';
import type { Bucket, Listed } from './bucket.ts';
import { tokenSource } from './gcs-token.ts';
import { parseHttpUrl, readJson, send, type HttpRequest } from './http-client.ts';
import { partsOf, type Part } from './parts.ts';

interface Described {
  name: string;
  updated?: string;
  metadata?: Record<string, string>;
}

interface Listing {
  items?: Described[];
  nextPageToken?: string;
}

const resumeIncomplete = 308;
const describedFields = 'name,updated,metadata';

/** Speaks the JSON API itself, because requests of Google's storage SDK cannot be cancelled. */
export async function openGcs(location: NonNullable<ArtifactLocation['gcs']>, context: DriverContext): Promise<Driver> {
  const { credentials, patience } = context;
  const agents = createAgents();
  const token = await tokenSource(await credentials.read(location.serviceAccountKeySecret), agents, context);
  const { origin } = parseHttpUrl(
    process.env.STORAGE_EMULATOR_HOST ?? 'https://storage.googleapis.com',
    'STORAGE_EMULATOR_HOST',
  );
  const objects = `/storage/v1/b/${encodeURIComponent(location.bucket ?? '')}/o`;
  const urlOf = (path: string, query?: Record<string, string>): URL =>
    new URL(`${origin}${path}?${new URLSearchParams(query).toString()}`);
  const objectPath = (key: string): string => `${objects}/${encodeURIComponent(key)}`;

  async function call(request: Pick<HttpRequest, 'method' | 'url'> & Partial<HttpRequest>): Promise<IncomingMessage> {
    const headers = { ...request.headers, authorization: `Bearer ${await token()}` };
    return send({ ...request, headers }, agents, patience);
  }

  /** For requests about the bucket, where a 404 cannot mean an absent object. */
  function onBucket<T>(work: () => Promise<T>): Promise<T> {
    return patience.retry(work).catch((error: unknown) => {
      throw error instanceof ArtifactNotFoundError ? new MissingBucketError() : error;
    });
  }

  /** Sends the whole object or, without `bytes`, begins a resumable upload. */
  async function upload(object: Described, bytes?: Buffer): Promise<IncomingMessage> {
    const url = urlOf(`/upload${objects}`, { uploadType: bytes ? 'multipart' : 'resumable', name: object.name });
    const json = JSON.stringify(object);
    const { type, pieces } = bytes ? multipart(json, bytes) : { type: 'application/json', pieces: [Buffer.from(json)] };
    const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
    const request = { method: 'POST', url, headers: { 'content-type': type }, body: () => pieces, length } as const;
    return (await onBucket(() => call(request))).resume();
  }

  async function describe(key: string): Promise<Listed> {
    const url = urlOf(objectPath(key), { fields: describedFields });
    return listedOf(
      (await patience.retry(async () => readJson(await call({ method: 'GET', url }), patience))) as Described,
    );
  }

  /** The server ignores bytes that it has already, so a part can be sent again whole. */
  async function sendPart(url: URL, { bytes, isLast }: Part, offset: number): Promise<void> {
    const last = offset + bytes.length - 1;
    const headers = { 'content-range': `bytes ${offset}-${last}/${isLast ? last + 1 : '*'}` };
    const request = { method: 'PUT', url, headers, body: () => [bytes], length: bytes.length } as const;
    const answer = (await call({ ...request, expect: resumeIncomplete })).resume();
    if (answer.statusCode === resumeIncomplete && (isLast || answer.headers.range !== `bytes=0-${last}`)) {
      throw new TransientError('the server kept only some of a part');
    }
  }

  const bucket: Bucket = {
    // The first is for gcloud and the Storage Transfer Service, and the second for Cloud Storage FUSE.
    linkMetadata: (target) => ({ 'goog-reserved-file-is-symlink': 'true', gcsfuse_symlink_target: target }),
    async get(listed) {
      const { metadata = {}, modified } = listed.metadata ? listed : await describe(listed.key);
      const url = urlOf(objectPath(listed.key), { alt: 'media' });
      return { content: patience.watch(await patience.retry(() => call({ method: 'GET', url }))), metadata, modified };
    },
    async put(name, content, metadata) {
      let session: URL | undefined;
      let offset = 0;
      for await (const part of partsOf(content)) {
        if (part.number === 1 && part.isLast) {
          await upload({ name, metadata }, part.bytes);
          return;
        }
        session ??= parseHttpUrl((await upload({ name, metadata })).headers.location ?? '', "the upload's address");
        const url = session;
        await patience.retry(() => sendPart(url, part, offset));
        offset += part.bytes.length;
      }
    },
    async *list(prefix) {
      let pageToken: string | undefined;
      do {
        const url = urlOf(objects, {
          prefix,
          fields: `items(${describedFields}),nextPageToken`,
          ...(pageToken && { pageToken }),
        });
        const page = (await onBucket(async () => readJson(await call({ method: 'GET', url }), patience))) as Listing;
        yield* (page.items ?? []).map(listedOf);
        pageToken = page.nextPageToken;
      } while (pageToken);
    },
    async remove(key) {
      (await patience.retry(() => call({ method: 'DELETE', url: urlOf(objectPath(key)) }))).resume();
    },
  };
  return bucketDriver(bucket, location.key ?? '', context);
}

function listedOf({ name, updated, metadata = {} }: Described): Listed {
  return { key: name, metadata, modified: updated ? new Date(updated) : undefined };
}

function multipart(json: string, bytes: Buffer): { type: string; pieces: Buffer[] } {
  const boundary = randomUUID();
  const header = (type: string): string => `--${boundary}\r\nContent-Type: ${type}\r\n\r\n`;
  const head = `${header('application/json; charset=UTF-8')}${json}\r\n${header('application/octet-stream')}`;
  return {
    type: `multipart/related; boundary=${boundary}`,
    pieces: [Buffer.from(head), bytes, Buffer.from(`\r\n--${boundary}--\r\n`)],
  };
}
