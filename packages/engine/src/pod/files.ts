import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { labels, own, ownedByWorkflow, type ConfigMap, type VolumeMount } from '@tiphys/core';
import { paths } from '@tiphys/step-protocol';
import { StepError } from '../step-error.ts';
import type { StepPodRequest } from './contract.ts';
import { addVolume, type Draft } from './draft.ts';

/** The value of the component label on launcher and script ConfigMaps. */
export const podFilesComponent = 'step-files';

const largestConfigMap = 1024 * 1024;
/** Room for a value of 1 MiB, however it is escaped, and the text around it. */
const largestFiles = 8 * largestConfigMap;

/** Identifies a ConfigMap's content, whatever the order of its keys. */
export function contentHash({ data = {}, binaryData = {} }: Pick<ConfigMap, 'data' | 'binaryData'>): string {
  const sorted = (files: Record<string, string>): [string, string][] =>
    Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1));
  return hash('sha256', JSON.stringify([sorted(data), sorted(binaryData)]));
}

export interface Place {
  volume: string;
  folder: string;
  /** For errors. */
  what: string;
  /** Its files hold markers, so the executor must write them, with the secrets in. */
  isFilled?: boolean;
}

export function fitsConfigMap(text: string): boolean {
  return Buffer.byteLength(text) <= largestConfigMap;
}

/** Adds files that the workflow owns, and returns the mount that shows them in `folder`. */
export function addFiles(
  draft: Draft,
  request: StepPodRequest,
  place: Place,
  data: Record<string, string>,
): VolumeMount {
  if (checkedSize(place, Object.values(data)) <= largestConfigMap && !place.isFilled)
    return addOwned(draft, request, place, { data });

  const { volume, folder } = place;
  addVolume(draft, { name: volume, emptyDir: {} });
  const mounts: VolumeMount[] = [{ name: volume, mountPath: folder }];
  const files = Object.entries(data).map(([name, text], index) => {
    const parts = addParts(draft, request, { ...place, volume: `${volume}-${index}` }, text);
    mounts.push(...parts.mounts);
    return { path: posix.join(folder, name), parts: parts.files, isFilled: place.isFilled };
  });
  (draft.joins ??= []).push({ mounts, files });
  return { name: volume, mountPath: folder, readOnly: true };
}

/** Spreads a text over as many ConfigMaps as it takes. The files, read in order, give it back. */
export function addParts(
  draft: Draft,
  request: StepPodRequest,
  place: Omit<Place, 'folder'>,
  text: string,
): { mounts: VolumeMount[]; files: string[] } {
  const count = Math.ceil(checkedSize(place, [text]) / largestConfigMap);
  const bytes = Buffer.from(text);
  const mounts = Array.from({ length: count }, (_, index) => {
    const volume = `${place.volume}-${index}`;
    const part = bytes.toString('base64', index * largestConfigMap, (index + 1) * largestConfigMap);
    return addOwned(draft, request, { volume, folder: `${paths.parts}/${volume}` }, { binaryData: { part } });
  });
  return { mounts, files: mounts.map(({ mountPath }) => `${mountPath}/part`) };
}

function checkedSize({ what }: Pick<Place, 'what'>, texts: string[]): number {
  const bytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  if (bytes <= largestFiles) return bytes;
  throw new StepError(`${what} would take ${bytes} bytes, and the limit is 8 MiB. Pass large data as an artifact.`);
}

function addOwned(
  draft: Draft,
  { workflow }: StepPodRequest,
  { volume, folder }: Omit<Place, 'what'>,
  content: Pick<ConfigMap, 'data' | 'binaryData'>,
): VolumeMount {
  // With the UID, a workflow never mounts the ConfigMap of a deleted namesake just as that is collected.
  const name = `${workflow.name}-${hash('sha256', workflow.uid + contentHash(content)).slice(0, 20)}`;
  return addConfigMap(draft, volume, folder, {
    metadata: {
      name,
      namespace: workflow.namespace,
      labels: { [labels.workflow]: workflow.name },
      ownerReferences: [ownedByWorkflow(workflow)],
    },
    ...content,
  });
}

/** By content. Hashing it anew would be much of the work of building a pod. */
const launcherNames = new Map<string, string>();

export function addLauncher(draft: Draft, { workflow, runtime }: StepPodRequest, architecture: string): VolumeMount {
  const launcher = own(runtime.launchers, architecture);
  if (launcher === undefined) {
    const known = Object.keys(runtime.launchers).join(' or ');
    throw new StepError(
      `this step needs the launcher, which is not built for ${architecture}. Run it on ${known} nodes.`,
    );
  }
  const binaryData = { [posix.basename(paths.launcher)]: launcher };
  const name = launcherNames.get(launcher) ?? `tiphys-launcher-${contentHash({ binaryData }).slice(0, 20)}`;
  launcherNames.set(launcher, name);
  return addConfigMap(draft, 'argo-launcher', posix.dirname(paths.launcher), {
    metadata: { name, namespace: workflow.namespace },
    binaryData,
  });
}

function addConfigMap(draft: Draft, volume: string, folder: string, { metadata, ...content }: ConfigMap): VolumeMount {
  draft.configMaps.push({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { ...metadata, labels: { ...metadata.labels, [labels.component]: podFilesComponent } },
    immutable: true,
    ...content,
  });
  addVolume(draft, { name: volume, configMap: { name: metadata.name } });
  return { name: volume, mountPath: folder, readOnly: true };
}

/** Makes the launcher and the script executable. */
export function allowExecution({ spec, configMaps }: Draft): void {
  const ours = new Set(configMaps.map(({ metadata }) => metadata.name));
  spec.volumes = spec.volumes?.map((volume) =>
    ours.has(volume.configMap?.name) ? { ...volume, configMap: { defaultMode: 0o555, ...volume.configMap } } : volume,
  );
}
