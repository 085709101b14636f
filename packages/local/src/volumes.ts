import { existsSync } from 'node:fs';
import { chmod, mkdir, writeFile } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import type { Pod, Volume } from '@tiphys/core';
import { StepError } from '@tiphys/engine';
import { fieldOf } from './environment.ts';
import { below, type Folders } from './folders.ts';
import { entriesOf, valueOf, type Sources } from './sources.ts';

interface File {
  path: string;
  content: Buffer | string;
  mode?: number;
}

/** A folder that outlasts the pod, or else the read-only files of one that does not. An emptyDir has neither. */
export interface LocalVolume {
  folder?: string;
  files?: File[];
}

export interface VolumeContext {
  pod: Pod;
  sources: Sources;
  folders: Folders;
  /** The folders of the workflow's own claims, by their names. */
  ownClaims: ReadonlyMap<string, string>;
}

type Projection = NonNullable<NonNullable<Volume['projected']>['sources']>[number];

/** Throws `StepError`. */
export function localVolume({ name, ...source }: Volume, context: VolumeContext): LocalVolume {
  const { emptyDir, ephemeral, persistentVolumeClaim, configMap, secret, downwardAPI, projected } = source;
  if (emptyDir || ephemeral || Object.keys(source).length === 0) return {};
  if (persistentVolumeClaim) return { folder: claimFolder(persistentVolumeClaim.claimName, context) };
  const filled = projected ?? configMap ?? secret ?? downwardAPI;
  if (!filled) throw new StepError(`the ${Object.keys(source).join()} volume "${name}" needs a cluster.`);
  const projections = projected
    ? (projected.sources ?? [])
    : [{ configMap, downwardAPI, secret: secret && { ...secret, name: secret.secretName } }];
  const files = projections.flatMap((each) => filesOf(each, context));
  return { files: files.map((file) => ({ ...file, mode: file.mode ?? filled.defaultMode })) };
}

/** An empty folder in place of a claim that holds data would give a wrong result in silence. */
function claimFolder(name: string, { sources, folders, ownClaims }: VolumeContext): string {
  const folder = ownClaims.get(name) ?? folders.claim(name);
  if (ownClaims.has(name) || sources.hasClaim(name) || existsSync(folder)) return folder;
  throw new StepError(`the claim "${name}" is in none of the files. Make the folder ${relative('.', folder)} for it.`);
}

function filesOf(projection: Projection, { pod, sources }: VolumeContext): File[] {
  const { configMap, secret, downwardAPI } = projection;
  if (downwardAPI) {
    return (downwardAPI.items ?? []).map(({ path, mode, fieldRef }) => ({
      path,
      mode,
      content: fieldOf(pod, fieldRef?.fieldPath ?? 'resourceFieldRef'),
    }));
  }
  const object = secret ?? configMap;
  if (!object) throw new StepError(`a volume with a ${Object.keys(projection).join()} needs a cluster.`);
  const kind = secret ? 'Secret' : 'ConfigMap';
  if (!object.items?.length)
    return Array.from(entriesOf(sources, kind, object), ([path, content]) => ({ path, content }));
  return object.items.flatMap(({ key, path, mode }) => {
    const content = valueOf(sources, kind, { name: object.name, optional: object.optional, key });
    return content ? [{ path, mode, content }] : [];
  });
}

export async function fillVolume(folder: string, { files = [] }: LocalVolume): Promise<void> {
  await openFolder(folder);
  for (const { path, content, mode = 0o644 } of files) {
    await mkdir(dirname(below(folder, path)), { recursive: true });
    await writeFile(below(folder, path), content, { mode });
  }
}

/** The image's user may be any. */
export async function openFolder(folder: string): Promise<void> {
  if (await mkdir(folder, { recursive: true })) await chmod(folder, 0o777);
}
