import { posix } from 'node:path';
import {
  fanInFiles,
  isFanIn,
  hasLocation,
  storedParts,
  withLocation,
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
import { paths, type ExecutorStep, type Input, type SharedFile } from '@tiphys/step-protocol';
import { StepError } from '../step-error.ts';
import type { StepPodRequest } from './contract.ts';
import { inputsVolume, type Draft } from './draft.ts';
import type { Layout } from './layout.ts';
import { writableMountOf } from './mounts.ts';
import { withoutUnset } from './pod-settings.ts';

/** What moves between the main container and the executor. */
export interface StepFiles extends Pick<ExecutorStep, 'inputs' | 'parameters' | 'artifacts'> {
  /** Where the inputs are. */
  sources: ArtifactLocation[];
  /** Every place that the executor reads from or writes to. */
  locations: ArtifactLocation[];
  /** The main container's volumes as the executor mounts them. Empty unless a file is on one. */
  mirrors: VolumeMount[];
  /** Put the inputs of a staged step at their paths. */
  inputMounts: VolumeMount[];
}

export function stepFiles(draft: Draft, request: StepPodRequest, layout: Layout): StepFiles {
  const { template, archiveLocation } = request;
  const main = draft.mains.find(({ name }) => name === 'main');
  const place = (path: string): { mount?: VolumeMount; onVolume?: string } => {
    if (!main) throw new StepError('a container set with artifacts or output files needs a container named "main".');
    const mount = writableMountOf(draft, main, path);
    return { mount, ...(mount && canMirror(mount) && { onVolume: posix.join(paths.mainVolumes, path) }) };
  };
  const shareOutput = (path: string | undefined, name: string): Partial<SharedFile> =>
    path ? withoutUnset({ staged: `${paths.stateOf('main')}.${name}`, onVolume: place(path).onVolume }) : {};

  const inputMounts = new Map<string, VolumeMount>();
  const located = locatedInputs(request);
  const inputs = located.map((artifact, index): Input => {
    const { name, path } = artifact;
    const what = isFanIn(artifact)
      ? { artifact: withLocation(artifact, {}), files: fanInFiles(artifact) }
      : { artifact };
    if (!path) throw new StepError(`inputs.artifacts.${name}.path is required.`);
    const { mount, onVolume } = place(path);
    if (!mount && layout.isStaged) {
      inputMounts.set(path, { name: inputsVolume, mountPath: path, subPath: name });
      return { ...what, onVolume: posix.join(paths.mountedInputs, name) };
    }
    const mayCopy = !onVolume || (layout.canWait && !template.containerSet);
    return withoutUnset({ ...what, onVolume, staged: mayCopy ? `${paths.stagedInputs}/${index}` : undefined });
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
  const sources = located.flatMap((input) =>
    storedParts(input).map((part) => complete({ ...part, name: input.name }, archiveLocation, 'input artifact')),
  );
  const locations = [
    ...sources,
    ...artifacts.flatMap(({ artifact }) => (artifact.path ? outputLocation(artifact, archiveLocation) : [])),
    ...(source ? [complete(source, archiveLocation, 'data source')] : []),
    ...(request.remove ?? []).map((location) => relocate(location, archiveLocation)),
    ...(archiveLocation?.archiveLogs && !template.data ? [archiveLocation] : []),
  ];
  const usesVolumes = [...inputs, ...parameters, ...artifacts].some(({ onVolume }) =>
    onVolume?.startsWith(paths.mainVolumes),
  );
  const mirrors = [
    ...(usesVolumes ? mirrorsOf(main) : []),
    ...(inputMounts.size > 0 ? [{ name: inputsVolume, mountPath: paths.mountedInputs }] : []),
  ];
  return { inputs, parameters, artifacts, sources, locations, mirrors, inputMounts: [...inputMounts.values()] };
}

/** A data source that names a bucket and no key is the whole bucket. */
export function dataOf({ data }: Template): Template['data'] {
  const source = data?.source.artifactPaths;
  const isBucket = source && (source.s3 ?? source.gcs ?? source.azure) && keyOf(source) === undefined;
  return isBucket ? { ...data, source: { artifactPaths: withKey(source, '/') } } : data;
}

/** An optional input that nobody supplied has no location, and is left out. */
export function locatedInputs({ template }: StepPodRequest): Artifact[] {
  return (
    (template.inputs?.artifacts ?? [])
      .filter((artifact) => storeOf(artifact) || !artifact.optional)
      // As in Argo, a relative path starts at the root, and not in the working directory.
      .map((each) => (each.path ? { ...each, path: posix.resolve('/', each.path) } : each))
  );
}

export function mirrorsOf(main: Container | undefined): VolumeMount[] {
  return (main?.volumeMounts ?? []).filter(canMirror).map(mirror);
}

/** A `subPathExpr` depends on the container's variables, so the executor could not repeat it. */
function canMirror({ subPathExpr }: VolumeMount): boolean {
  return !subPathExpr;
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
