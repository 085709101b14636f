import type { IncomingMessage } from 'node:http';
import type { ArtifactLocation } from '@tiphys/core';
import { ArtifactNotFoundError, TransientError } from '../errors.ts';
import type { Driver, DriverContext } from '../store.ts';
import { createAgents } from './agents.ts';
import { bucketDriver, MissingBucketError, type Bucket } from './bucket.ts';
import { tokenSource } from './gcs-token.ts';
import { parseHttpUrl, readJson, send, type HttpRequest } from './http-client.ts';
import { partsOf, type Part } from './parts.ts';

interface Listing {
  items?: { name: string }[];
  nextPageToken?: string;
}

const resumeIncomplete = 308;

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

  async function upload(name: string, uploadType: 'media' | 'resumable', bytes: Buffer): Promise<IncomingMessage> {
    const url = urlOf(`/upload${objects}`, { uploadType, name });
    const headers = uploadType === 'media' ? { 'content-type': 'application/octet-stream' } : {};
    return (
      await onBucket(() => call({ method: 'POST', url, headers, body: () => [bytes], length: bytes.length }))
    ).resume();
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
    async get(key) {
      const url = urlOf(objectPath(key), { alt: 'media' });
      return patience.watch(await patience.retry(() => call({ method: 'GET', url })));
    },
    async put(key, content) {
      let session: URL | undefined;
      let offset = 0;
      for await (const part of partsOf(content)) {
        if (part.number === 1 && part.isLast) {
          await upload(key, 'media', part.bytes);
          return;
        }
        session ??= parseHttpUrl(
          (await upload(key, 'resumable', Buffer.alloc(0))).headers.location ?? '',
          "the upload's address",
        );
        const url = session;
        await patience.retry(() => sendPart(url, part, offset));
        offset += part.bytes.length;
      }
    },
    async *keys(prefix) {
      let pageToken: string | undefined;
      do {
        const url = urlOf(objects, { prefix, fields: 'items(name),nextPageToken', ...(pageToken && { pageToken }) });
        const page = (await onBucket(async () => readJson(await call({ method: 'GET', url }), patience))) as Listing;
        for (const { name } of page.items ?? []) yield name;
        pageToken = page.nextPageToken;
      } while (pageToken);
    },
    async remove(key) {
      (await patience.retry(() => call({ method: 'DELETE', url: urlOf(objectPath(key)) }))).resume();
    },
  };
  return bucketDriver(bucket, location.key ?? '', patience);
}
