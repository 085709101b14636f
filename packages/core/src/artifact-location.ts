import type { KeySelector } from './kubernetes.ts';
import type { Artifact, ArtifactLocation, ArtifactRepository } from './schema/artifacts.ts';

export type StoreKind = Exclude<keyof ArtifactLocation, 'archiveLogs'>;

/** The fields without which a store cannot find an artifact. */
const requiredFields = {
  s3: ['endpoint', 'bucket', 'key'],
  gcs: ['bucket', 'key'],
  azure: ['endpoint', 'container', 'blob'],
  oss: ['endpoint', 'bucket', 'key'],
  hdfs: ['addresses', 'path'],
  artifactory: ['url'],
  git: ['repo'],
  http: ['url'],
  raw: [],
  plugin: ['name', 'key'],
} satisfies { [Kind in StoreKind]: (keyof NonNullable<ArtifactLocation[Kind]>)[] };

export const storeKinds = Object.keys(requiredFields) as readonly StoreKind[];

/** The folder that holds all of one workflow's default keys. Only the UID tells two workflows of one name apart. */
export const workflowFolderFormat = '{{workflow.namespace}}/{{workflow.name}}/{{workflow.uid}}';

/** Pod names repeat after a manual retry, so each later run has a folder. No pod's name has an underscore. */
function defaultKeyFormat(run: number): string {
  return joinKey(workflowFolderFormat, run > 0 ? `run_${run}` : '', '{{pod.name}}');
}

export class ArtifactLocationError extends Error {
  override readonly name = 'ArtifactLocationError';
}

export function storeOf(location: ArtifactLocation | undefined): StoreKind | undefined {
  return storeKinds.find((kind) => location?.[kind] !== undefined);
}

/** Where the artifact is within its store; for a URL, its path. `git` and `raw` have no key. */
export function keyOf(location: ArtifactLocation | undefined): string | undefined {
  const { s3, gcs, azure, oss, hdfs, artifactory, http, plugin } = location ?? {};
  const url = artifactory?.url ?? http?.url;
  if (url) return decodePath(splitUrl(url).path) || undefined;
  return s3?.key || gcs?.key || azure?.blob || oss?.key || hdfs?.path || plugin?.key || undefined;
}

/** A copy with another key. Throws ArtifactLocationError for a location that cannot have one. */
export function withKey<T extends ArtifactLocation>(location: T, key: string): T {
  const kind = storeOf(location);
  switch (kind) {
    case 's3':
    case 'gcs':
    case 'oss':
    case 'plugin':
      return { ...location, [kind]: { ...location[kind], key } };
    case 'azure':
      return { ...location, azure: { ...location.azure, blob: key } };
    case 'hdfs':
      return { ...location, hdfs: { ...location.hdfs, path: key } };
    case 'artifactory':
    case 'http':
      return { ...location, [kind]: { ...location[kind], url: withPath(location[kind]?.url ?? '', key) } };
    case 'git':
    case 'raw':
      throw new ArtifactLocationError(`a ${kind} artifact has no key, so it cannot have a subPath or be saved to.`);
    case undefined:
      throw new ArtifactLocationError(
        'the artifact has no location. Give it one, or configure an artifact repository.',
      );
  }
}

/** Whether the location is complete, as opposed to key-only or absent. */
export function hasLocation(location: ArtifactLocation | undefined): boolean {
  const kind = storeOf(location);
  if (!location || !kind) return false;
  const fields: Record<string, unknown> = { ...location[kind] };
  if (kind === 'artifactory' || kind === 'http') return splitUrl(location[kind]?.url ?? '').origin !== '';
  return requiredFields[kind].every((name) => Boolean(fields[name]));
}

/** The artifact's store and nothing else. */
export function locationOf(artifact: ArtifactLocation): ArtifactLocation {
  const kind = storeOf(artifact);
  return kind ? { [kind]: artifact[kind] } : {};
}

/** The artifact with `location` in place of its own. */
export function withLocation<T extends ArtifactLocation>(artifact: T, location: ArtifactLocation): T {
  const rest = { ...artifact };
  for (const kind of storeKinds) delete rest[kind];
  return { ...rest, ...locationOf(location) };
}

/**
 * Completes a key-only artifact from the repository, whichever store that is. An artifact that is complete or has no
 * key is returned as it is, and so is any when there is no repository: ask `hasLocation` of the result.
 */
export function relocate<T extends ArtifactLocation>(artifact: T, archiveLocation: ArtifactLocation | undefined): T {
  const key = keyOf(artifact);
  const kind = storeOf(archiveLocation);
  if (!archiveLocation || !kind || key === undefined) return artifact;
  const samePlugin = kind === 'plugin' && artifact.plugin?.name === archiveLocation.plugin?.name;
  if (hasLocation(artifact) && !samePlugin) return artifact;
  // Go clients write empty strings for fields that the user left out.
  const given = Object.entries(artifact[kind] ?? {}).filter(([name, value]) => value !== '' && name !== 'url');
  const merged = { [kind]: { ...archiveLocation[kind], ...Object.fromEntries(given) } };
  return withLocation(artifact, withKey(merged, key));
}

/** The artifact at `subPath` below this one. The result has no `subPath` field, so it cannot be applied twice. */
export function withSubPath(artifact: Artifact, subPath: string | undefined): Artifact {
  if (!subPath) return artifact;
  const { subPath: _applied, ...rest } = artifact;
  return withKey(rest, joinKey(keyOf(artifact) ?? '', subPath));
}

/** Joins with slashes and resolves `.` and `..`, as a POSIX path would. */
export function joinKey(...parts: readonly string[]): string {
  const joined = parts.filter(Boolean).join('/');
  const segments: string[] = [];
  for (const segment of joined.split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return (joined.startsWith('/') ? '/' : '') + segments.join('/');
}

/** Where a repository keeps one pod's artifacts in a run. The key is the key format, with its tags still in. */
export function repositoryLocation(repository: ArtifactRepository, run = 0): ArtifactLocation {
  const { archiveLogs } = repository;
  return { ...(archiveLogs !== undefined && { archiveLogs }), ...repositoryStore(repository, defaultKeyFormat(run)) };
}

/** The repository as a location whose key is its own key format or, if it has none, `fallback` under its prefix. */
export function repositoryStore(repository: ArtifactRepository, fallback: string): ArtifactLocation {
  const { s3, gcs, azure, oss, hdfs, artifactory, plugin } = repository;
  if (s3) {
    const { keyFormat, keyPrefix = '', ...bucket } = s3;
    return { s3: { ...bucket, key: keyFormat || joinKey(keyPrefix, fallback) } };
  }
  if (gcs) return { gcs: keyed(gcs, fallback) };
  if (oss) return { oss: keyed(oss, fallback) };
  if (plugin) return { plugin: keyed(plugin, fallback) };
  if (azure) {
    const { blobNameFormat, ...container } = azure;
    return { azure: { ...container, blob: blobNameFormat || fallback } };
  }
  if (hdfs) {
    const { pathFormat, ...cluster } = hdfs;
    return { hdfs: { ...cluster, path: pathFormat || fallback } };
  }
  if (artifactory) {
    const { repoURL = '', keyFormat, ...auth } = artifactory;
    return { artifactory: { ...auth, url: `${repoURL.replace(/\/$/, '')}/${keyFormat || fallback}` } };
  }
  return {};
}

function keyed<T extends { keyFormat?: string }>(
  { keyFormat, ...rest }: T,
  fallback: string,
): Omit<T, 'keyFormat'> & { key: string } {
  return { ...rest, key: keyFormat || fallback };
}

/** Every Secret key that opening the location reads, each once. */
export function secretsOf(location: ArtifactLocation | undefined): KeySelector[] {
  const { s3, gcs, azure, oss, hdfs, artifactory, git, http } = location ?? {};
  const { basicAuth, clientCert, oauth2 } = http?.auth ?? {};
  const selectors = [
    [s3?.accessKeySecret, s3?.secretKeySecret, s3?.sessionTokenSecret, s3?.caSecret],
    [s3?.encryptionOptions?.serverSideCustomerKeySecret],
    [gcs?.serviceAccountKeySecret],
    [azure?.useSDKCreds ? undefined : azure?.accountKeySecret],
    [oss?.accessKeySecret, oss?.secretKeySecret, hdfs?.krbCCacheSecret, hdfs?.krbKeytabSecret],
    [artifactory?.usernameSecret, artifactory?.passwordSecret],
    [git?.usernameSecret, git?.passwordSecret, git?.sshPrivateKeySecret],
    [basicAuth?.usernameSecret, basicAuth?.passwordSecret, clientCert?.clientCertSecret, clientCert?.clientKeySecret],
    [oauth2?.clientIDSecret, oauth2?.clientSecretSecret, oauth2?.tokenURLSecret],
  ].flat();
  const named = selectors.filter((selector): selector is KeySelector => Boolean(selector?.name));
  return [...new Map(named.map((selector) => [`${selector.name}/${selector.key}`, selector])).values()];
}

// Not `new URL`: it would refuse a bare path, and escape the braces of tags that are yet to be filled in.
function splitUrl(url: string): { origin: string; path: string; query: string } {
  const [, origin = '', path = '', query = ''] = /^([a-z]+:\/\/[^/?#]*)?([^?#]*)(.*)$/is.exec(url) ?? [];
  return { origin, path, query };
}

function withPath(url: string, key: string): string {
  const { origin, query } = splitUrl(url);
  const path = key.replace(/[%?#\\]/g, encodeURIComponent);
  return `${origin}${path.startsWith('/') ? '' : '/'}${path}${query}`;
}

function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
