import { posix } from 'node:path';
import {
  hasLocation,
  keyOf,
  relocate,
  storeOf,
  withKey,
  type Artifact,
  type ArtifactLocation,
  type Container,
  type Template,
  type VolumeMount,
} from '@tiphys/core';
import { StepError } from '../step-error.ts';
import type { StepPodRequest } from './contract.ts';
import { paths, type ExecutorStep, type SharedFile } from './protocol.ts';

/** What moves between the main container and the executor. */
export interface StepFiles extends Pick<ExecutorStep, 'inputs' | 'parameters' | 'artifacts'> {
  /** Every place that the executor reads from or writes to. */
  locations: ArtifactLocation[];
  /** The main container's volumes as the executor mounts them. Empty unless a file is on one. */
  mirrors: VolumeMount[];
}

export function stepFiles(request: StepPodRequest, main: Container | undefined): StepFiles {
  const { template, archiveLocation } = request;
  const share = (path: string, staged: string): SharedFile => {
    if (!main) throw new StepError('a container set with artifacts or output files needs a container named "main".');
    const onVolume = mountOf(main, path) && posix.join(paths.mainVolumes, path);
    return { staged, ...(onVolume && { onVolume }) };
  };
  const shareOutput = (path: string | undefined, name: string): Partial<SharedFile> =>
    path ? share(path, `${paths.stateOf('main')}.${name}`) : {};

  const inputs = locatedInputs(request).map((artifact, index) => {
    if (!artifact.path) throw new StepError(`inputs.artifacts.${artifact.name}.path is required.`);
    return { artifact, ...share(artifact.path, `${paths.stagedInputs}/${index}`) };
  });
  const parameters = (template.outputs?.parameters ?? []).map((parameter, index) => ({
    parameter,
    ...shareOutput(parameter.valueFrom?.path, `parameter-${index}`),
  }));
  const artifacts = (template.outputs?.artifacts ?? []).map((artifact, index) => ({
    artifact,
    ...shareOutput(artifact.path, `artifact-${index}`),
  }));

  const source = dataOf(template)?.source.artifactPaths;
  const locations = [
    ...inputs.map(({ artifact }) => complete(artifact, archiveLocation, 'input artifact')),
    ...artifacts.flatMap(({ artifact }) => (artifact.path ? outputLocation(artifact, archiveLocation) : [])),
    ...(source ? [complete(source, archiveLocation, 'data source')] : []),
    ...(request.remove ?? []).map((location) => relocate(location, archiveLocation)),
    ...(archiveLocation?.archiveLogs && !template.data ? [archiveLocation] : []),
  ];
  const usesVolumes = [...inputs, ...parameters, ...artifacts].some(({ onVolume }) => onVolume);
  return {
    inputs,
    parameters,
    artifacts,
    locations,
    mirrors: usesVolumes ? (main?.volumeMounts ?? []).map(mirror) : [],
  };
}

/** A data source that names a bucket and no key is the whole bucket. */
export function dataOf({ data }: Template): Template['data'] {
  const source = data?.source.artifactPaths;
  const isBucket = source && (source.s3 ?? source.gcs ?? source.azure) && keyOf(source) === undefined;
  return isBucket ? { ...data, source: { artifactPaths: withKey(source, '/') } } : data;
}

/** An optional input that nobody supplied has no location, and is left out. */
export function locatedInputs({ template }: StepPodRequest): Artifact[] {
  return (template.inputs?.artifacts ?? []).filter((artifact) => storeOf(artifact) || !artifact.optional);
}

/** The innermost mount that holds the path. */
export function mountOf({ volumeMounts = [] }: Container, path: string): VolumeMount | undefined {
  // Such a mount depends on the container's variables, so the executor could not repeat it.
  if (volumeMounts.some(({ subPathExpr }) => subPathExpr)) return undefined;
  const asFolder = (text: string): string => posix.join(text, '/');
  return volumeMounts
    .filter(({ mountPath }) => asFolder(path).startsWith(asFolder(mountPath)))
    .sort((a, b) => b.mountPath.length - a.mountPath.length)[0];
}

/** Writable, since inputs may go on a volume that the main container only reads. */
function mirror({ name, mountPath, subPath }: VolumeMount): VolumeMount {
  return { name, mountPath: posix.join(paths.mainVolumes, mountPath), ...(subPath && { subPath }) };
}

function outputLocation(artifact: Artifact, repository: ArtifactLocation | undefined): ArtifactLocation {
  const relocated = relocate(artifact, repository);
  return hasLocation(relocated) || !repository || !storeOf(repository)
    ? complete(artifact, repository, 'output artifact')
    : repository;
}

function complete(artifact: Artifact, repository: ArtifactLocation | undefined, what: string): ArtifactLocation {
  const relocated = relocate(artifact, repository);
  if (hasLocation(relocated)) return relocated;
  throw new StepError(
    `${what} "${artifact.name}" has no complete location. Give it one, or configure an artifact repository.`,
  );
}
