import { archiveFileName, saveArtifact } from '@tiphys/artifacts';
import { joinKey, keyOf, storeOf, withKey, type Artifact, type ArtifactLocation } from '@tiphys/core';
import { paths, type ExecutorStep } from '@tiphys/engine/step-protocol';
import { log } from './log.ts';
import { withTrueModes } from './modes.ts';
import { sourceOf } from './output-files.ts';
import { exists } from './shared-folder.ts';
import { completed, storeOptions } from './stores.ts';

/** The artifact as the status records it, or undefined if it is optional and missing. */
export async function saveOutput(
  step: ExecutorStep,
  { artifact, staged, onVolume }: ExecutorStep['artifacts'][number],
  isWhole: boolean,
): Promise<Artifact | undefined> {
  if (!staged) return artifact;
  const source = await sourceOf({ staged, onVolume }, isWhole);
  if (source !== undefined) return save(step, artifact, source === staged ? await withTrueModes(staged) : source);
  if (artifact.optional) return undefined;
  throw new Error(`${artifact.path}: no such file or directory. Create it, or set optional: true.`);
}

export async function saveLog(step: ExecutorStep, container: string): Promise<Artifact | undefined> {
  const file = `${paths.stateOf(container)}.log`;
  if (!(await exists(file))) return undefined;
  const recorded = inRepository({ name: `${container}-logs` }, step, `${container}.log`);
  await save(step, { ...recorded, archive: { none: {} } }, file);
  return recorded;
}

async function save(step: ExecutorStep, declared: Artifact, source: string): Promise<Artifact> {
  const artifact = keyOf(declared) === undefined ? inRepository(declared, step, archiveFileName(declared)) : declared;
  await saveArtifact(completed(artifact, step), source, storeOptions());
  log('Saved an output artifact', { name: artifact.name });
  return artifact;
}

/** Gives the artifact a key in the step's folder. As in Argo, the status does not repeat the rest of the repository. */
function inRepository(artifact: Artifact, { archiveLocation = {} }: ExecutorStep, file: string): Artifact {
  const kind = storeOf(archiveLocation);
  const { plugin, artifactory, http } = archiveLocation;
  // A plugin's name says which sidecar a reader needs, and a URL cannot be split from its key.
  const store: ArtifactLocation = plugin || artifactory || http ? archiveLocation : {};
  const located = storeOf(artifact) || !kind ? artifact : { ...artifact, [kind]: store[kind] ?? {} };
  return withKey(located, joinKey(keyOf(archiveLocation) ?? '', file));
}
