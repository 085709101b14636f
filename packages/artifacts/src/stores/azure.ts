import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { ContainerClient, RestError, StorageSharedKeyCredential } from '@azure/storage-blob';
import type { ArtifactLocation } from '@tiphys/core';
import { ArtifactNotFoundError, errorForStatus, MissingBucketError, unlessNotFound } from '../errors.ts';
import { requireOwnIdentity } from '../guard.ts';
import type { Driver, DriverContext } from '../store.ts';
import { folderFile } from './attributes.ts';
import { bucketDriver } from './bucket-driver.ts';
import { contentTypeOf } from './content-type.ts';
import type { Bucket, Listed } from './bucket.ts';
import { parseHttpUrl } from './http-url.ts';
import { partsOf } from './parts.ts';

type AzureLocation = NonNullable<ArtifactLocation['azure']>;

export async function openAzure(location: AzureLocation, context: DriverContext): Promise<Driver> {
  const { retryPolicy } = context;
  const container = await connect(location, context);
  type Send<T> = (options: { abortSignal: AbortSignal }) => Promise<T>;
  const request = <T>(send: Send<T>, uploadBytes?: number): Promise<T> =>
    retryPolicy.request(
      (abortSignal) => send({ abortSignal }).catch((error: unknown) => Promise.reject(translate(error))),
      uploadBytes,
    );
  const write = async (send: Send<unknown>, uploadBytes: number): Promise<void> => {
    await request(send, uploadBytes).catch(async (error: unknown) => {
      if (!(error instanceof MissingBucketError)) throw error;
      await request((options) => container.createIfNotExists(options));
      await request(send, uploadBytes);
    });
  };

  async function* blobs(prefix: string): AsyncIterable<Listed> {
    let continuationToken: string | undefined;
    do {
      const { value: page } = await request((options) =>
        container
          .listBlobsFlat({ ...options, prefix, includeMetadata: true })
          .byPage({ continuationToken })
          .next(),
      );
      for (const { name, metadata, properties } of page.segment.blobItems) {
        yield { key: name, metadata, modified: properties.lastModified };
      }
      continuationToken = page.continuationToken;
    } while (continuationToken);
  }

  const bucket: Bucket = {
    // Argo makes a file of every blob that it lists, so one that is named as the folder would take the folder's place.
    markerName: folderFile,
    // For BlobFuse.
    linkMetadata: () => ({ is_symlink: 'true' }),
    async get({ key }) {
      const blob = container.getBlobClient(key);
      const {
        readableStreamBody,
        metadata = {},
        lastModified,
      } = await request((options) => blob.download(0, undefined, options));
      if (!(readableStreamBody instanceof Readable)) throw new Error('the answer has no body.');
      if (isFolder(metadata)) {
        readableStreamBody.resume();
        throw new ArtifactNotFoundError('it is a folder.');
      }
      return { content: retryPolicy.watch(readableStreamBody), metadata, modified: lastModified };
    },
    async put(key, content, metadata) {
      const blob = container.getBlockBlobClient(key);
      const properties = { metadata, blobHTTPHeaders: { blobContentType: contentTypeOf(key) } };
      const blocks: string[] = [];
      for await (const { number, bytes, isLast } of partsOf(content)) {
        if (number === 1 && isLast)
          return write((options) => blob.upload(bytes, bytes.length, { ...options, ...properties }), bytes.length);
        const block = btoa(randomUUID());
        await write((options) => blob.stageBlock(block, bytes, bytes.length, options), bytes.length);
        blocks.push(block);
      }
      await request((options) => blob.commitBlockList(blocks, { ...options, ...properties }));
    },
    async *list(prefix) {
      for await (const listed of blobs(prefix)) if (!isFolder(listed.metadata)) yield listed;
    },
    async removeFolders(key) {
      const folders: string[] = [];
      const kept: string[] = [];
      for await (const { key: name, metadata } of blobs(key)) {
        if (name === key || name.startsWith(`${key}/`)) (isFolder(metadata) ? folders : kept).push(name);
      }
      // A folder must be empty to be deleted, so the deepest go first.
      for (const folder of folders.sort().reverse()) {
        if (kept.some((name) => name.startsWith(`${folder}/`))) continue;
        await unlessNotFound(request((options) => container.deleteBlob(folder, options)));
      }
    },
    async remove(key) {
      await request((options) => container.deleteBlob(key, { ...options, deleteSnapshots: 'include' }));
    },
  };
  return bucketDriver(bucket, location.blob ?? '', context);
}

/** An account with a hierarchical namespace shows each folder as an empty blob. */
function isFolder(metadata: Listed['metadata']): boolean {
  return metadata?.hdi_isfolder === 'true';
}

async function connect(location: AzureLocation, context: DriverContext): Promise<ContainerClient> {
  const { credentials } = context;
  const endpoint = parseHttpUrl(location.endpoint ?? '', 'endpoint');
  const accountPath = endpoint.pathname.replace(/\/$/, '');
  const url = `${endpoint.origin}${accountPath}/${encodeURIComponent(location.container ?? '')}`;
  // `RetryPolicy` retries, for every store alike.
  const options = { retryOptions: { maxTries: 1 } };
  if (location.useSDKCreds) {
    requireOwnIdentity(context);
    const { DefaultAzureCredential } = await import('@azure/identity');
    return new ContainerClient(url, new DefaultAzureCredential(), options);
  }

  const key = await credentials.read(location.accountKeySecret);
  if (!key) throw new Error('it has no credentials. Set accountKeySecret or useSDKCreds.');
  const signature = new URLSearchParams(key).get('sig');
  if (signature) {
    credentials.hide(signature);
    return new ContainerClient(`${url}?${key.replace(/^\?/, '')}`, undefined, options);
  }
  // Emulators have the account in the path; Azure has it in the host name.
  const account = accountPath.slice(1) || (endpoint.hostname.split('.')[0] ?? '');
  return new ContainerClient(url, new StorageSharedKeyCredential(account, key), options);
}

function translate(error: unknown): unknown {
  if (!(error instanceof RestError) || error.statusCode === undefined) return error;
  if (error.code === 'ContainerNotFound') return new MissingBucketError('container');
  return errorForStatus(
    error.statusCode,
    `${error.code ?? `HTTP ${error.statusCode}`}: ${error.message.split('\n')[0]}`,
  );
}
