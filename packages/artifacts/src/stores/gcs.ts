import { once } from 'node:events';
import { STATUS_CODES } from 'node:http';
import type { Readable } from 'node:stream';
import { Storage, type File, type FileMetadata } from '@google-cloud/storage';
import type { ArtifactLocation } from '@tiphys/core';
import { createAgents } from '@tiphys/net/agents';
import { ArtifactNotFoundError, errorForStatus, fieldOf, MissingBucketError, TransientError } from '../errors.ts';
import type { Driver, DriverContext } from '../store.ts';
import { bucketDriver } from './bucket-driver.ts';
import type { Bucket, Listed } from './bucket.ts';
import { contentTypeOf } from './content-type.ts';
import { googleAuth } from './gcs-identity.ts';
import { exchange } from './http-client.ts';
import { parseHttpUrl } from './http-url.ts';
import { partsOf, type Part } from './parts.ts';

const resumeIncomplete = 308;

export async function openGcs(location: NonNullable<ArtifactLocation['gcs']>, context: DriverContext): Promise<Driver> {
  const { credentials, retryPolicy } = context;
  const agents = createAgents();
  const gcs = new Storage({
    authClient: googleAuth(await credentials.read(location.serviceAccountKeySecret), agents, context),
    // No call needs one, but without it the SDK would look for it.
    projectId: 'unused',
    useAuthWithCustomEndpoint: true,
    // `RetryPolicy` retries, for every store alike.
    retryOptions: { autoRetry: false },
  }).bucket(location.bucket ?? '');

  const request = <T>(send: (signal: AbortSignal) => Promise<T>, uploadBytes?: number): Promise<T> =>
    retryPolicy.request(
      (signal) => send(signal).catch((error: unknown) => Promise.reject(translate(error))),
      uploadBytes,
    );
  /** For requests about the bucket, where a 404 cannot mean an absent object. */
  const onBucket: typeof request = (...call) =>
    request(...call).catch((error: unknown) => {
      throw error instanceof ArtifactNotFoundError ? new MissingBucketError() : error;
    });

  async function download(file: File, signal: AbortSignal): Promise<Readable> {
    const body = file.createReadStream({ validation: false });
    // Whoever reads the body hears of its failure. It may fail before that.
    body.on('error', () => {}).read(0);
    await once(body, 'response', { signal });
    return body;
  }

  /**
   * Not through the SDK, which takes a part for stored whatever the server says that it kept. The address is the
   * credential. The server ignores bytes that it has already, so a part can be sent again whole.
   */
  async function sendPart(url: URL, { bytes, isLast }: Part, offset: number): Promise<void> {
    const last = offset + bytes.length - 1;
    const headers = { 'content-range': `bytes ${offset}-${last}/${isLast ? last + 1 : '*'}` };
    const answer = await exchange({ method: 'PUT', url, headers, body: bytes, agents, redirects: [] }, retryPolicy);
    answer.body.resume();
    if (answer.status === resumeIncomplete) {
      if (isLast || answer.headers.range?.[0] !== `bytes=0-${last}`)
        throw new TransientError('the server kept only some of a part');
    } else if (answer.status >= 300) {
      throw errorForStatus(answer.status, `HTTP ${answer.status}`);
    }
  }

  const bucket: Bucket = {
    // The first is for gcloud and the Storage Transfer Service, and the second for Cloud Storage FUSE.
    linkMetadata: (target) => ({ 'goog-reserved-file-is-symlink': 'true', gcsfuse_symlink_target: target }),
    async get(listed) {
      const file = gcs.file(listed.key);
      const { metadata = {}, modified } = listed.metadata
        ? listed
        : listedOf((await request(() => file.getMetadata()))[0]);
      return { content: retryPolicy.watch(await request((signal) => download(file, signal))), metadata, modified };
    },
    async put(key, content, metadata) {
      const described = { metadata: { contentType: contentTypeOf(key), metadata }, validation: false };
      const file = gcs.file(key);
      let uri: string | undefined;
      let offset = 0;
      for await (const { number, bytes, isLast } of partsOf(content)) {
        if (number === 1 && isLast) {
          return onBucket(() => file.save(bytes, { ...described, resumable: false }), bytes.length);
        }
        uri ??= (await onBucket(() => file.createResumableUpload(described)))[0];
        const session = parseHttpUrl(uri, "the upload's address");
        await retryPolicy.retry(() => sendPart(session, { number, bytes, isLast }, offset));
        offset += bytes.length;
      }
    },
    async *list(prefix) {
      let pageToken: string | undefined;
      do {
        const [files, next] = await onBucket(() => gcs.getFiles({ prefix, pageToken, autoPaginate: false }));
        yield* files.map(({ metadata }) => listedOf(metadata));
        pageToken = next?.pageToken;
      } while (pageToken);
    },
    async remove(key) {
      await request(() => gcs.file(key).delete());
    },
  };
  return bucketDriver(bucket, location.key ?? '', context);
}

function listedOf({ name = '', updated, metadata = {} }: FileMetadata): Listed {
  return { key: name, metadata: metadata as Record<string, string>, modified: updated ? new Date(updated) : undefined };
}

/** The answer is never quoted: a server may echo what it was sent. */
function translate(error: unknown): unknown {
  const status = fieldOf(fieldOf(error, 'response'), 'status') ?? fieldOf(error, 'status') ?? fieldOf(error, 'code');
  if (typeof status !== 'number') return error;
  const message = `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const isOfStorage = !String(fieldOf(fieldOf(error, 'config'), 'url')).endsWith('token');
  return isOfStorage || status >= 429 ? errorForStatus(status, message) : new Error(`Google gave no token: ${message}`);
}
