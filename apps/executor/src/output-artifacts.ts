import { createReadStream, createWriteStream } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { archiveFileName, modeToRecord, openStore, saveArtifact, writerOf } from '@tiphys/artifacts';
import { keyOf, logFileName, storeOf, withKey, type Artifact } from '@tiphys/core';
import { paths, type ExecutorStep } from '@tiphys/step-protocol';
import { inRepository } from '@tiphys/step-protocol/outputs';
import { log } from './log.ts';
import { withTrueModes } from './modes.ts';
import { MissingOutputError, sourceOf } from './output-files.ts';
import { secretsOf } from './secrets.ts';
import { exists } from './shared-folder.ts';
import { completed, storeOptions } from './stores.ts';

/** The artifact as the status records it, or undefined if it is optional and missing. */
export async function saveOutput(
  step: ExecutorStep,
  { artifact, staged, onVolume }: ExecutorStep['artifacts'][number],
): Promise<Artifact | undefined> {
  if (!staged) return artifact;
  const source = await sourceOf({ staged, onVolume });
  if (source !== undefined) return save(step, artifact, source === staged ? await withTrueModes(staged) : source);
  if (artifact.optional) return undefined;
  throw new MissingOutputError(artifact.path, 'Create it, or set optional: true.');
}

/** Undefined if the command has not run. A log that still grows is copied first, as a store may ask for its size. */
export async function saveLog(step: ExecutorStep, container: string, isGrowing = false): Promise<Artifact | undefined> {
  const file = `${paths.stateOf(container)}.log`;
  if (!(await exists(file))) return undefined;
  const source = isGrowing || step.secrets ? `${paths.scratch}/${container}.log` : file;
  if (step.secrets) await pipeline(secretsOf(step).maskStream(createReadStream(file)), createWriteStream(source));
  else if (isGrowing) await copyFile(file, source);
  const recorded = inRepository(
    { name: `${container}-logs` },
    step.archiveLocation,
    logFileName(container, step.attempt),
  );
  await save(step, { ...recorded, archive: { none: {} } }, source);
  return recorded;
}

/**
 * Loads the stores' libraries, which is most of the work of saving a small file. After a stop, a node whose CPUs are
 * full may not grant enough time for that. It makes no request, and leaves any fault for the save to report.
 */
export async function loadStores(step: ExecutorStep): Promise<void> {
  const own = step.artifacts.flatMap(({ artifact, staged }) => (staged ? completed(artifact, step) : []));
  const byKind = Map.groupBy([...own, step.archiveLocation ?? {}], storeOf);
  for (const kind of ['s3', 'gcs', 'azure'] as const) {
    const [location] = byKind.get(kind) ?? [];
    if (location) await openStore(withKey(location, 'unused'), storeOptions()).catch(() => {});
  }
}

async function save(step: ExecutorStep, declared: Artifact, source: string): Promise<Artifact> {
  const artifact =
    keyOf(declared) === undefined ? inRepository(declared, step.archiveLocation, archiveFileName(declared)) : declared;
  const writer = writerOf(step, artifact === declared ? undefined : keyOf(step.archiveLocation));
  await saveArtifact(completed(artifact, step), source, { ...storeOptions(), writer });
  log('Saved an output artifact', { name: artifact.name });
  return { ...artifact, mode: await modeToRecord(completed(artifact, step), source) };
}
