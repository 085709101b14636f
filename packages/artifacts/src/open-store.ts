import { Readable } from 'node:stream';
import { hasLocation, keyOf, storeOf, type ArtifactLocation } from '@tiphys/core';
import type { Chunks } from './content.ts';
import { ArtifactError, ArtifactNotFoundError, ArtifactRefusedError, causeOf, SeveralFilesError } from './errors.ts';
import { RetryPolicy } from './retry-policy.ts';
import { Credentials } from './secrets.ts';
import type { ArtifactStore, Driver, DriverContext, Guard, StoreOptions } from './store.ts';
import { peek, writeChunks } from './streams.ts';

/** Opens a complete location. It reads the Secrets that the store needs, and makes no request yet. */
export async function openStore(location: ArtifactLocation, options: StoreOptions): Promise<ArtifactStore> {
  const context = new StoreContext(location, options);
  const driver = await context.explain('open', () => context.openDriver());
  const refuse = (): never => {
    throw new Error(`the ${storeOf(location)} store does not support that.`);
  };
  const open = (): Promise<Chunks> => driver.open?.() ?? refuse();
  const download = (path: string): Promise<void> =>
    context.retryPolicy.retry(async () => writeChunks(path, await open()));

  async function* explained(read: () => Promise<Chunks>): Chunks {
    try {
      yield* await read();
    } catch (error) {
      throw context.errorFor('read', error);
    }
  }

  async function zipped(name: string): Promise<Chunks> {
    return (await import('./archive/zip.ts')).packEntries(driver.entries?.() ?? refuse(), name);
  }

  return {
    load: (path) => context.explain('load', () => driver.load?.(path) ?? download(path)),
    save: (path) => context.explain('save', () => driver.save?.(path) ?? refuse()),
    saveStream: (content) => context.explain('save', () => driver.saveStream?.(content) ?? refuse()),
    async list({ folders = false } = {}) {
      const keys = await context.explain('list', () => driver.list?.() ?? refuse());
      return folders ? keys : keys.filter((key) => !key.endsWith('/'));
    },
    realKey: () => context.explain('inspect', async () => driver.realKey?.()),
    isDirectory: () => context.explain('inspect', async () => driver.isDirectory?.() ?? false),
    delete: () => context.explain('delete', () => driver.delete?.() ?? refuse()),
    openStream: () => begun(explained(open)),
    openZip: (name) => begun(explained(() => zipped(name))),
  };
}

/** Resolves once there is a first chunk, so that a failure to open is no failure of the stream. */
async function begun(chunks: Chunks): Promise<Readable> {
  const { content } = await peek(chunks, 1);
  return new Readable({
    read() {
      content.next().then(
        ({ done, value }) => this.push(done ? null : value),
        (error: Error) => this.destroy(error),
      );
    },
    destroy(error, done) {
      content.return?.().catch(() => {});
      done(error);
    },
  });
}

/** The way to one location's driver, and the boundary that all of its errors cross. */
export class StoreContext implements DriverContext {
  readonly credentials: Credentials;
  readonly retryPolicy: RetryPolicy;
  readonly pluginsFolder: string | undefined;
  readonly guard: Guard | undefined;
  readonly #location: ArtifactLocation;
  readonly #localPath: string | undefined;

  constructor(location: ArtifactLocation, options: StoreOptions) {
    this.credentials = new Credentials(options.readSecret);
    this.retryPolicy = new RetryPolicy(options);
    this.pluginsFolder = options.pluginsFolder;
    this.guard = options.guard;
    this.#location = location;
    this.#localPath = options.localPath;
  }

  /** Each driver is imported here and nowhere else, so a process pays only for the SDK that it uses. */
  async openDriver(): Promise<Driver> {
    const { s3, gcs, azure, oss, hdfs, artifactory, git, http, raw, plugin } = this.#location;
    if (this.#localPath) return (await import('./stores/local.ts')).openLocal(this.#localPath);
    if (hasLocation(this.#location)) {
      if (s3) return (await import('./stores/s3.ts')).openS3(s3, this);
      if (gcs) return (await import('./stores/gcs.ts')).openGcs(gcs, this);
      if (azure) return (await import('./stores/azure.ts')).openAzure(azure, this);
      if (oss) return (await import('./stores/oss.ts')).openOss(oss, this);
      if (hdfs) return (await import('./stores/hdfs.ts')).openHdfs(hdfs, this);
      if (artifactory) return (await import('./stores/artifactory.ts')).openArtifactory(artifactory, this);
      if (git) return (await import('./stores/git.ts')).openGit(git, this);
      if (http) return (await import('./stores/http.ts')).openHttp(http, this);
      if (plugin) return (await import('./stores/plugin.ts')).openPlugin(this.#location, this);
      if (raw) return { open: async () => Readable.from([Buffer.from(raw.data ?? '')]) };
    }
    throw new Error('its location is incomplete. Complete it, or configure an artifact repository.');
  }

  async explain<T>(action: string, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw this.errorFor(action, error);
    }
  }

  errorFor(action: string, error: unknown): ArtifactError {
    const { aborted, reason } = this.retryPolicy.signal;
    const cause = this.credentials.redact(withoutUrlSecrets(causeOf(aborted ? reason : error)));
    const Kind =
      [ArtifactNotFoundError, ArtifactRefusedError, SeveralFilesError].find((kind) => error instanceof kind) ??
      ArtifactError;
    return new Kind(`cannot ${action} ${withoutUrlSecrets(describe(this.#location))}: ${cause}`);
  }
}

function describe(location: ArtifactLocation): string {
  const { s3, gcs, azure, oss, artifactory, git, http, plugin } = location;
  const kind = storeOf(location);
  const key = keyOf(location) ?? '';
  if (!kind) return 'the artifact';
  if (!hasLocation(location)) return `${kind} key "${key}"`;
  if (s3) return `s3 key "${key}" in bucket "${s3.bucket}" at ${s3.endpoint}`;
  if (oss) return `oss key "${key}" in bucket "${oss.bucket}" at ${oss.endpoint}`;
  if (gcs) return `gcs key "${key}" in bucket "${gcs.bucket}"`;
  if (azure) return `azure blob "${key}" in container "${azure.container}" at ${azure.endpoint}`;
  if (plugin) return `key "${key}" of artifact plugin "${plugin.name}"`;
  return `${kind} artifact ${git?.repo ?? artifactory?.url ?? http?.url ?? key}`.trim();
}

/** Users put tokens in a URL's user name and in its query. */
function withoutUrlSecrets(text: string): string {
  return text.replace(/:\/\/\S+/g, (url) => {
    // A password with a bare slash makes the URL invalid, and must not show in the error that says so.
    const user = URL.canParse(`http${url}`) ? /^:\/\/[^/]*@/ : /^:\/\/.*@/;
    return url.replace(user, '://').replace(/\?.*/, '');
  });
}
