import { hash } from 'node:crypto';
import { Readable } from 'node:stream';
import {
  AbortMultipartUploadCommand,
  CompleteMultipartUploadCommand,
  CreateBucketCommand,
  CreateMultipartUploadCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutBucketEncryptionCommand,
  PutObjectCommand,
  S3ServiceException,
  UploadPartCommand,
  type CompletedPart,
  type S3Client,
} from '@aws-sdk/client-s3';
import type { Chunks } from '../content.ts';
import {
  ArtifactNotFoundError,
  causeOf,
  errorForStatus,
  fieldOf,
  MissingBucketError,
  TransientError,
} from '../errors.ts';
import type { RetryPolicy } from '../retry-policy.ts';
import type { Driver, DriverContext } from '../store.ts';
import { bucketDriver } from './bucket-driver.ts';
import type { Bucket, Listed, StoredObject } from './bucket.ts';
import { contentTypeOf } from './content-type.ts';
import { partsOf } from './parts.ts';
import { S3Connection, type S3Location } from './s3-client.ts';
import { encryptionOf, type Encryption } from './s3-encryption.ts';
import { uploadTuning } from './s3-tuning.ts';

const abandonUploadMs = 5000;
const folderType = 'application/x-directory';

export async function openS3(location: S3Location, context: DriverContext): Promise<Driver> {
  const { credentials, retryPolicy } = context;
  const connection = await S3Connection.open(location, context);
  const bucket = new S3Bucket(connection, location, await encryptionOf(location, credentials), retryPolicy);
  return bucketDriver(bucket, location.key ?? '', context);
}

type Send<T> = (client: S3Client, options: { abortSignal: AbortSignal }) => Promise<T>;

class S3Bucket implements Bucket {
  readonly #connection: S3Connection;
  readonly #location: S3Location;
  readonly #encryption: Encryption;
  readonly #retryPolicy: RetryPolicy;
  #creation: Promise<void> | undefined;

  constructor(connection: S3Connection, location: S3Location, encryption: Encryption, retryPolicy: RetryPolicy) {
    this.#connection = connection;
    this.#location = location;
    this.#encryption = encryption;
    this.#retryPolicy = retryPolicy;
  }

  /** For s3fs: the link's `st_mode`, in decimal. */
  linkMetadata(): Record<string, string> {
    return { mode: String(0o120_777) };
  }

  async get({ key }: Listed): Promise<StoredObject> {
    const command = new GetObjectCommand(await this.#object(key));
    const { Body, ETag, ContentLength, ContentType, Metadata, LastModified } = await this.#request((client, options) =>
      client.send(command, options),
    );
    if (!(Body instanceof Readable)) throw new Error('the answer has no body.');
    if (ContentLength !== 0 || ETag !== '""' || key.endsWith('/')) {
      const metadata = { ...parametersOf(ContentType), ...Metadata };
      return { content: this.#retryPolicy.watch(Body), metadata, modified: LastModified };
    }
    // SeaweedFS answers so for a folder, even one whose files have all been deleted.
    Body.resume();
    throw new ArtifactNotFoundError('not found (it is not a file)');
  }

  async put(key: string, content: Chunks, Metadata?: Record<string, string>): Promise<void> {
    const object = await this.#object(key);
    const ContentType = key.endsWith('/') ? folderTypeWith(Metadata) : contentTypeOf(key);
    const created = { ...object, ...this.#encryption.onCreate, ContentType, Metadata };
    const tuning = uploadTuning(process.env);
    const sent: Promise<CompletedPart>[] = [];
    let UploadId: string | undefined;
    try {
      for await (const { number: PartNumber, bytes, isLast } of partsOf(content, tuning)) {
        const body = { Body: bytes, ContentMD5: hash('md5', bytes, 'base64') };
        if (PartNumber === 1 && isLast) {
          await this.#write(
            (client, options) => client.send(new PutObjectCommand({ ...created, ...body }), options),
            bytes,
          );
          return;
        }
        if (PartNumber === 1) {
          ({ UploadId } = await this.#write((client, options) =>
            client.send(new CreateMultipartUploadCommand(created), options),
          ));
        }
        const part = new UploadPartCommand({ ...object, ...body, UploadId, PartNumber });
        const sending = this.#request((client, options) => client.send(part, options), bytes.length);
        sent.push(sending.then(({ ETag }) => ({ PartNumber, ETag })));
        sent.at(-1)?.catch(() => {});
        // The next part takes this one's buffer.
        await sent.at(-tuning.buffers);
      }
      const Parts = await Promise.all(sent);
      const complete = new CompleteMultipartUploadCommand({ ...object, UploadId, MultipartUpload: { Parts } });
      // Joining the parts takes the server longer the more there are.
      await this.#request((client, options) => client.send(complete, options), Parts.length * 64 * 1024);
    } catch (error) {
      await Promise.allSettled(sent);
      if (UploadId) await this.#abandon(key, UploadId);
      throw error;
    }
  }

  async *list(Prefix: string): AsyncIterable<Listed> {
    let ContinuationToken: string | undefined;
    do {
      const command = new ListObjectsV2Command({ Bucket: this.#location.bucket, Prefix, ContinuationToken });
      const page = await this.#request((client, options) => client.send(command, options));
      for (const { Key, LastModified } of page.Contents ?? []) if (Key) yield { key: Key, modified: LastModified };
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
  }

  async remove(Key: string): Promise<void> {
    const command = new DeleteObjectCommand({ Bucket: this.#location.bucket, Key });
    await this.#request((client, options) => client.send(command, options));
  }

  async #object(Key: string): Promise<{ Bucket: string | undefined; Key: string }> {
    return { Bucket: this.#location.bucket, Key, ...(await this.#encryption.customerKey?.(Key)) };
  }

  /** Creates the bucket only once it is found missing, so that the usual case needs no right to create one. */
  async #write<T>(send: Send<T>, body?: Buffer): Promise<T> {
    try {
      return await this.#request(send, body?.length);
    } catch (error) {
      if (!(error instanceof MissingBucketError && this.#location.createBucketIfNotPresent)) throw error;
      await (this.#creation ??= this.#createBucket());
      return this.#request(send, body?.length);
    }
  }

  async #createBucket(): Promise<void> {
    const { bucket, createBucketIfNotPresent } = this.#location;
    const ObjectLockEnabledForBucket = createBucketIfNotPresent?.objectLocking || undefined;
    const create = new CreateBucketCommand({ Bucket: bucket, ObjectLockEnabledForBucket });
    await this.#request((client, options) =>
      client.send(create, options).catch((error: unknown) => {
        // Another step was quicker.
        if (statusOf(error) !== 409) throw error;
      }),
    );
    const ApplyServerSideEncryptionByDefault = this.#encryption.bucketDefault;
    if (!ApplyServerSideEncryptionByDefault) return;
    const ServerSideEncryptionConfiguration = { Rules: [{ ApplyServerSideEncryptionByDefault }] };
    const encrypt = new PutBucketEncryptionCommand({ Bucket: bucket, ServerSideEncryptionConfiguration });
    await this.#request((client, options) => client.send(encrypt, options));
  }

  /** Parts that are left behind are billed. This has its own deadline because it must also run after a cancellation. */
  async #abandon(Key: string, UploadId: string): Promise<void> {
    const command = new AbortMultipartUploadCommand({ Bucket: this.#location.bucket, Key, UploadId });
    const abortSignal = AbortSignal.timeout(abandonUploadMs);
    await this.#connection.use((client) => client.send(command, { abortSignal })).catch(() => {});
  }

  #request<T>(send: Send<T>, uploadBytes?: number): Promise<T> {
    const attempt = (abortSignal: AbortSignal): Promise<T> =>
      this.#connection
        .use((client) => send(client, { abortSignal }))
        .catch((error: unknown) => Promise.reject(translate(error)));
    return this.#retryPolicy.request(attempt, uploadBytes);
  }
}

/** Of a folder's object SeaweedFS keeps the content type alone, so that repeats the metadata. */
function folderTypeWith(metadata: Record<string, string> = {}): string {
  return [folderType, ...Object.entries(metadata).map(([name, value]) => `${name}="${value}"`)].join('; ');
}

function parametersOf(contentType = ''): Record<string, string> {
  const parameters = contentType.startsWith(folderType) ? contentType.matchAll(/(\w+)="([^"]*)"/g) : [];
  return Object.fromEntries(Array.from(parameters, ([, name = '', value = '']) => [name, value]));
}

function statusOf(error: unknown): number | undefined {
  const status = fieldOf(fieldOf(error, '$metadata'), 'httpStatusCode');
  return typeof status === 'number' ? status : undefined;
}

function translate(error: unknown): unknown {
  const name = fieldOf(error, 'name');
  if (name === 'NoSuchBucket') return new MissingBucketError('bucket', 'set createBucketIfNotPresent');
  if (name === 'RequestTimeout' || name === 'InternalError') return new TransientError(causeOf(error));
  if (name === 'CredentialsProviderError') {
    return new Error(`${causeOf(error)}. Set accessKeySecret and secretKeySecret, or give the service account a role.`);
  }
  const status = statusOf(error);
  if (status === undefined) return error;
  const message = error instanceof S3ServiceException ? `${error.name}: ${error.message}` : `HTTP ${status}`;
  // Any other 404, such as a lost upload or a wrong endpoint, must not pass for an absent optional artifact.
  return status === 404 && name !== 'NoSuchKey' ? new Error(message) : errorForStatus(status, message);
}
