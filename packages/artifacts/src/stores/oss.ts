import { hash } from 'node:crypto';
import type { Readable } from 'node:stream';
import type { Chunks } from '../content.ts';
import { causeOf, errorForStatus, fieldOf, MissingBucketError, TransientError } from '../errors.ts';
import type { Driver, DriverContext } from '../store.ts';
import { bucketDriver } from './bucket-driver.ts';
import type { Bucket } from './bucket.ts';
import { contentTypeOf } from './content-type.ts';
import { ossClients, type OssLocation } from './oss-client.ts';
import { lifecycleOf } from './oss-lifecycle.ts';
import { partsOf } from './parts.ts';
import type OSS from 'ali-oss';

const abandonUploadMs = 5000;
const metadataPrefix = 'x-oss-meta-';

export async function openOss(location: OssLocation, context: DriverContext): Promise<Driver> {
  const { retryPolicy } = context;
  const clientFor = await ossClients(location, context);
  const lifecycle = lifecycleOf(location);
  let ruleIsSet: Promise<void> | undefined;

  function request<T>(send: (client: OSS) => Promise<T>, uploadBytes?: number): Promise<T> {
    const attempt = async (signal: AbortSignal): Promise<T> =>
      send(await clientFor(signal)).catch((error: unknown) => Promise.reject(translate(error)));
    return retryPolicy.request(attempt, uploadBytes);
  }

  /** Creates the bucket only once it is found missing, so that the usual case needs no right to create one. */
  const write: typeof request = (...call) =>
    request(...call).catch(async (error: unknown) => {
      if (!(error instanceof MissingBucketError && location.createBucketIfNotPresent)) throw error;
      await request((client) => client.putBucket(location.bucket ?? ''));
      return request(...call);
    });

  async function put(key: string, content: Chunks, metadata: Record<string, string> = {}): Promise<void> {
    if (lifecycle) await (ruleIsSet ??= write((client) => lifecycle.ensureRule(client)));
    const described = {
      ...Object.fromEntries(Object.entries(metadata).map(([name, value]) => [metadataPrefix + name, value])),
      ...(lifecycle && { 'x-oss-tagging': lifecycle.tagging }),
      'Content-Type': contentTypeOf(key),
    };
    const sent: { number: number; etag: string }[] = [];
    let uploadId = '';
    try {
      for await (const { number, bytes, isLast } of partsOf(content)) {
        const checksum = { 'Content-MD5': hash('md5', bytes, 'base64') };
        if (number === 1 && isLast) {
          await write((client) => client.put(key, bytes, { headers: { ...described, ...checksum } }), bytes.length);
          return;
        }
        uploadId ||= (await write((client) => client.initMultipartUpload(key, { headers: { ...described } }))).uploadId;
        const { etag } = await request(
          (client) =>
            client.uploadPart(key, uploadId, number, bytes, 0, bytes.length, { headers: { ...checksum } } as object),
          bytes.length,
        );
        sent.push({ number, etag });
      }
      await request((client) => client.completeMultipartUpload(key, uploadId, sent), sent.length * 64 * 1024);
    } catch (error) {
      if (uploadId) await abandon(key, uploadId).catch(() => {});
      throw error;
    }
  }

  /** Parts that are left behind are billed. This has its own deadline because it must also run after a cancellation. */
  async function abandon(key: string, uploadId: string): Promise<void> {
    await (await clientFor(AbortSignal.timeout(abandonUploadMs))).abortMultipartUpload(key, uploadId);
  }

  const bucket: Bucket = {
    // For ossfs: the link's `st_mode`, in decimal.
    linkMetadata: () => ({ mode: String(0o120_777) }),
    put,
    async get({ key }) {
      const { stream, res } = await request((client) => client.getStream(key));
      const headers = res.headers as Record<string, string>;
      const own = Object.entries(headers).filter(([name]) => name.startsWith(metadataPrefix));
      return {
        content: retryPolicy.watch(stream as Readable),
        metadata: Object.fromEntries(own.map(([name, value]) => [name.slice(metadataPrefix.length), value])),
        modified: new Date(headers['last-modified'] ?? ''),
      };
    },
    async *list(prefix) {
      let marker: string | undefined;
      do {
        const page = await request((client) =>
          client.list({ prefix, 'max-keys': 1000, ...(marker && { marker }) }, {}),
        );
        for (const { name, lastModified } of page.objects) yield { key: name, modified: new Date(lastModified) };
        marker = page.isTruncated ? page.nextMarker : undefined;
      } while (marker);
    },
    async remove(key) {
      await request((client) => client.delete(key));
    },
  };
  return bucketDriver(bucket, location.key ?? '', context);
}

function translate(error: unknown): unknown {
  const [cause, code, status] = ['res', 'code', 'status'].map((name) => fieldOf(error, name));
  // The SDK wraps what our client throws.
  if (cause instanceof Error) return cause;
  if (code === 'NoSuchBucket') return new MissingBucketError('bucket', 'set createBucketIfNotPresent');
  if (code === 'RequestTimeout') return new TransientError(causeOf(error));
  if (typeof status !== 'number') return error;
  const message = typeof code === 'string' ? `${code}: ${causeOf(error)}` : `HTTP ${status}`;
  // Any other 404, such as a lost upload or a wrong endpoint, must not pass for an absent optional artifact.
  return status === 404 && code !== 'NoSuchKey' ? new Error(message) : errorForStatus(status, message);
}
