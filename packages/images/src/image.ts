import { createHash } from 'node:crypto';
import { hostArchitecture } from '@tiphys/scripts';

export const architectures = ['amd64', 'arm64'] as const;

export type Architecture = (typeof architectures)[number];

/** A content-addressed part of an image, in memory or in a file. */
export type Blob = { digest: string; size: number } & ({ bytes: Uint8Array } | { file: string });

/** A tar archive. One that is compressed also has the digest of its content. */
export type Layer = Blob & { uncompressedDigest?: string };

export interface Image {
  name: string;
  /** By default the host's. */
  architecture?: Architecture;
  /** Lowest first. */
  layers: Layer[];
  entrypoint?: string[];
  cmd?: string[];
  env?: Record<string, string>;
  user?: string;
  workingDir?: string;
  labels?: Record<string, string>;
  stopSignal?: string;
}

export const manifestType = 'application/vnd.oci.image.manifest.v1+json';

export const searchPath = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

export function digestOf(content: string | Uint8Array): string {
  return `sha256:${createHash('sha256').update(content).digest('hex')}`;
}

export function blobOf(bytes: Uint8Array): Blob {
  return { digest: digestOf(bytes), size: bytes.length, bytes };
}

export function manifestOf(image: Omit<Image, 'name'>): { manifest: Blob; config: Blob } {
  const env = { PATH: searchPath, ...image.env };
  const config = jsonBlob({
    os: 'linux',
    architecture: image.architecture ?? hostArchitecture,
    rootfs: { type: 'layers', diff_ids: image.layers.map((layer) => layer.uncompressedDigest ?? layer.digest) },
    config: {
      Entrypoint: image.entrypoint,
      Cmd: image.cmd,
      Env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
      User: image.user,
      WorkingDir: image.workingDir,
      Labels: image.labels,
      StopSignal: image.stopSignal,
    },
  });
  const manifest = jsonBlob({
    schemaVersion: 2,
    mediaType: manifestType,
    config: descriptor('application/vnd.oci.image.config.v1+json', config),
    layers: image.layers.map((layer) =>
      descriptor(`application/vnd.oci.image.layer.v1.tar${layer.uncompressedDigest ? '+gzip' : ''}`, layer),
    ),
  });
  return { manifest, config };
}

export function descriptor(mediaType: string, { digest, size }: Blob): object {
  return { mediaType, digest, size };
}

/** The name as the kubelet spells it: `busybox` is `docker.io/library/busybox:latest`. */
export function fullName(name: string): string {
  const tagged = /:[^/]+$/.test(name) ? name : `${name}:latest`;
  if (!name.includes('/')) return `docker.io/library/${tagged}`;
  return /^([^/]*[.:][^/]*|localhost)\//.test(name) ? tagged : `docker.io/${tagged}`;
}

/** A tag that changes when, and only when, the digest does. */
export function contentTag(digest: string): string {
  return digest.replace('sha256:', '').slice(0, 12);
}

export function jsonBlob(value: object): Blob {
  return blobOf(Buffer.from(JSON.stringify(value)));
}
