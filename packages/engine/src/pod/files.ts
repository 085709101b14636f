import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { labels, own, ownedByWorkflow, type ConfigMap, type VolumeMount } from '@tiphys/core';
import { StepError } from '../step-error.ts';
import type { StepPodRequest } from './contract.ts';
import { addVolume, type Draft } from './draft.ts';
import { paths } from './protocol.ts';

/** The value of the component label on launcher and script ConfigMaps. */
export const podFilesComponent = 'step-files';

const largestConfigMap = 1024 * 1024;

/** Identifies a ConfigMap's content, whatever the order of its keys. */
export function contentHash({ data = {}, binaryData = {} }: Pick<ConfigMap, 'data' | 'binaryData'>): string {
  const sorted = (files: Record<string, string>): [string, string][] =>
    Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1));
  return hash('sha256', JSON.stringify([sorted(data), sorted(binaryData)]));
}

/** Adds a ConfigMap that the workflow owns, and returns the mount that shows its files in `folder`. */
export function addFiles(
  draft: Draft,
  { workflow }: StepPodRequest,
  { volume, folder, what }: { volume: string; folder: string; what: string },
  data: Record<string, string>,
): VolumeMount {
  const bytes = Object.values(data).reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  if (bytes > largestConfigMap) {
    throw new StepError(
      `${what} would take ${bytes} bytes, and a ConfigMap holds 1 MiB. Pass large data as an artifact.`,
    );
  }
  // With the UID, a workflow never mounts the ConfigMap of a deleted namesake just as that is collected.
  const name = `${workflow.name}-${hash('sha256', workflow.uid + contentHash({ data })).slice(0, 20)}`;
  return addConfigMap(draft, volume, folder, {
    metadata: {
      name,
      namespace: workflow.namespace,
      labels: { [labels.workflow]: workflow.name },
      ownerReferences: [ownedByWorkflow(workflow)],
    },
    data,
  });
}

export function addLauncher(draft: Draft, { workflow, runtime }: StepPodRequest, architecture: string): VolumeMount {
  const launcher = own(runtime.launchers, architecture);
  if (launcher === undefined) {
    const known = Object.keys(runtime.launchers).join(' or ');
    throw new StepError(
      `this step needs the launcher, which is not built for ${architecture}. Run it on ${known} nodes.`,
    );
  }
  const binaryData = { [posix.basename(paths.launcher)]: launcher };
  const name = `tiphys-launcher-${contentHash({ binaryData }).slice(0, 20)}`;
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
