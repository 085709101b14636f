export interface ImageName {
  /** A host, with its port if it has one. */
  registry: string;
  repository: string;
  /** A tag or a digest. */
  reference: string;
}

export const dockerHub = 'docker.io';

/** Reads a name as container runtimes do: `busybox` is `docker.io/library/busybox:latest`. */
export function parseImageName(image: string): ImageName {
  const [tagged = '', digest] = image.split('@');
  const [first = '', ...rest] = tagged.split('/');
  const hasRegistry = rest.length > 0 && (first === 'localhost' || /[.:]/.test(first));
  const registry = hasRegistry ? canonicalRegistry(first) : dockerHub;
  const [path = '', tag = 'latest'] = (hasRegistry ? rest.join('/') : tagged).split(':');
  const repository = registry === dockerHub && !path.includes('/') ? `library/${path}` : path;
  const reference = digest ?? tag;

  const isValid =
    /^[a-z0-9.-]+(:\d+)?$/i.test(registry) &&
    repository.split('/').every((part) => /^[a-z0-9][a-z0-9._-]*$/.test(part)) &&
    (digest === undefined ? /^\w[\w.-]{0,127}$/.test(tag) : isDigest(digest));
  if (!isValid) throw new Error('that is not a valid image name');
  return { registry, repository, reference };
}

export function isDigest(reference: string): boolean {
  return /^sha(256|512):[0-9a-f]{64,128}$/.test(reference);
}

export function canonicalRegistry(host: string): string {
  return host === 'index.docker.io' || host === 'registry-1.docker.io' ? dockerHub : host;
}
