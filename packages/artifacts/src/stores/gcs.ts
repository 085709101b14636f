import type { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { Storage, type StorageOptions } from '@google-cloud/storage';
import type { ArtifactLocation } from '@tiphys/core';
import { causeOf, errorForStatus, fieldOf } from '../errors.ts';
import type { Patience } from '../patience.ts';
import type { Chunks, Driver, DriverContext } from '../store.ts';
import { peek } from '../streams.ts';
import { bucketDriver, type Bucket } from './bucket.ts';

const chunkBytes = 8 * 1024 * 1024;

export async function openGcs(
  location: NonNullable<ArtifactLocation['gcs']>,
  { credentials, patience }: DriverContext,
): Promise<Driver> {
  const identity = identityOf(await credentials.read(location.serviceAccountKeySecret));
  // Only the SDK can resume one of its uploads, so it retries those. Patience retries the rest.
  const connect = (autoRetry: boolean): Storage => new Storage({ ...identity, retryOptions: { autoRetry } });
  const objects = connect(false).bucket(location.bucket ?? '');
  const uploads = connect(true).bucket(location.bucket ?? '');
  const request = <T>(send: () => Promise<T>): Promise<T> =>
    patience.request(() => send().catch((error: unknown) => Promise.reject(translate(error))));

  const bucket: Bucket = {
    get: (key) =>
      // The SDK sends the request when the stream is first read.
      request(async () => (await peek(patience.watch(objects.file(key).createReadStream()), 1)).content),
    async put(key, content) {
      const upload = uploads
        .file(key)
        .createWriteStream({ chunkSize: chunkBytes, contentType: 'application/octet-stream' });
      await feed(upload, content, patience).catch((error: unknown) => {
        throw fieldOf(error, 'status') === 404 ? missingBucket() : translate(error);
      });
    },
    async *keys(prefix) {
      let pageToken: string | undefined;
      do {
        const [files, next] = await request(() => objects.getFiles({ prefix, pageToken, autoPaginate: false }));
        for (const { name } of files) yield name;
        pageToken = fieldOf(next, 'pageToken') as string | undefined;
      } while (pageToken);
    },
    async remove(key) {
      await request(() => objects.file(key).delete());
    },
  };
  return bucketDriver(bucket, location.key ?? '', patience);
}

/** Without a key, the SDK looks for the pod's own identity. */
function identityOf(keyFile: string | undefined): StorageOptions {
  if (keyFile === undefined) return {};
  try {
    const { client_email, private_key, project_id } = JSON.parse(keyFile);
    // Only these fields: other kinds of key file can name a URL or a file for the SDK to read.
    if (client_email && private_key) return { projectId: project_id, credentials: { client_email, private_key } };
  } catch {
    // The parser's message would quote the key.
  }
  throw new Error("serviceAccountKeySecret does not hold a service account's JSON key.");
}

/** A pipeline in which each wait for the store is bounded. */
async function feed(upload: Writable, content: Chunks, patience: Patience): Promise<void> {
  const limitMs = patience.uploadMs(chunkBytes);
  let fail: (error: Error) => void = () => {};
  const done = finished(upload);
  done.catch((error: Error) => fail(error));
  const drained = (): Promise<void> =>
    new Promise((resolve, reject) => {
      fail = reject;
      upload.once('drain', resolve);
    });
  try {
    for await (const chunk of content) {
      if (upload.destroyed) break;
      if (!upload.write(chunk)) await patience.within(limitMs, drained);
    }
    upload.end();
    await patience.within(limitMs, () => done);
  } finally {
    upload.destroy();
  }
}

function missingBucket(): Error {
  return new Error('the bucket does not exist. Create it, or check its name.');
}

function translate(error: unknown): unknown {
  const status = [fieldOf(error, 'code'), fieldOf(error, 'status')].find((value) => typeof value === 'number');
  if (status === undefined) return error;
  if (status === 404 && /bucket does not exist/i.test(causeOf(error))) return missingBucket();
  return errorForStatus(status, `HTTP ${status}: ${causeOf(error)}`);
}
