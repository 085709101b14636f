// What the executor does when a step's commands have ended.
import { keyOf, logFileName, messageOf, relocate, type Artifact, type Parameter, type StepSecrets } from '@tiphys/core';
import type { StepPodRequest } from '@tiphys/engine/offline';
import { outputNames, type Report } from '@tiphys/step-protocol';
import { inRepository, readParameterFile, resultIn, type KeptOutput } from '@tiphys/step-protocol/outputs';
import type { ArtifactStore } from './artifact-store.ts';

export interface Leftovers {
  request: StepPodRequest;
  store: ArtifactStore;
  secrets: StepSecrets;
  /** Where this machine has a file of the main container's, if the command left it. */
  fetch(path: string): Promise<string | undefined>;
  stdout: KeptOutput | undefined;
  /** By the name of each main container. */
  logs: ReadonlyMap<string, string>;
}

/** Gathers all the outputs that it can: one that is missing costs none of the others. */
export async function gatherOutputs(left: Leftovers): Promise<Pick<Report, 'outputs' | 'error' | 'resultLeftOut'>> {
  const { request, stdout, secrets } = left;
  const { parameters = [], artifacts = [] } = request.template.outputs ?? {};
  const errors: string[] = [];
  async function each<T>(jobs: [name: string, get: () => Promise<T | undefined>][]): Promise<T[] | undefined> {
    const values: T[] = [];
    for (const [name, get] of jobs) {
      const value = await get().catch((error: unknown) => void errors.push(`${name}: ${messageOf(error)}`));
      if (value !== undefined) values.push(value);
    }
    return values.length > 0 ? values : undefined;
  }

  const [result] = (await each(stdout ? [[outputNames.result, async () => secrets.mask(resultIn(stdout))]] : [])) ?? [];
  const resultLeftOut = request.needsResult ? undefined : errors.pop();
  const logs = request.archiveLocation?.archiveLogs ? [...left.logs] : [];
  const outputs = {
    result,
    parameters: await each(parameters.map((one) => [outputNames.parameter(one.name), () => read(one, left)])),
    artifacts: await each([
      ...artifacts.map((one): [string, () => Promise<Artifact | undefined>] => [
        outputNames.artifact(one.name),
        () => saveOutput(one, left),
      ]),
      ...logs.map(([name, file]): [string, () => Promise<Artifact>] => [
        outputNames.log(name),
        () => saveLog(name, file, left),
      ]),
    ]),
  };
  return {
    outputs,
    resultLeftOut,
    error: errors.length > 1 ? `${errors[0]} (and ${errors.length - 1} more)` : errors[0],
  };
}

async function read(parameter: Parameter, left: Leftovers): Promise<Parameter> {
  const { path, default: fallback } = parameter.valueFrom ?? {};
  if (!path) return parameter;
  const file = await left.fetch(path);
  const value = file === undefined ? fallback : left.secrets.mask(await readParameterFile(file, path));
  if (value === undefined) throw new Error(`${path}: no such file or directory. Write it, or set valueFrom.default.`);
  return { ...parameter, value };
}

async function saveOutput(artifact: Artifact, left: Leftovers): Promise<Artifact | undefined> {
  if (!artifact.path) return artifact;
  const source = await left.fetch(artifact.path);
  if (source !== undefined) return save(artifact, source, left);
  if (artifact.optional) return undefined;
  throw new Error(`${artifact.path}: no such file or directory. Create it, or set optional: true.`);
}

async function saveLog(container: string, file: string, left: Leftovers): Promise<Artifact> {
  const { archiveLocation, attempt } = left.request;
  const recorded = inRepository({ name: `${container}-logs` }, archiveLocation, logFileName(container, attempt));
  await save({ ...recorded, archive: { none: {} } }, file, left);
  return recorded;
}

async function save(declared: Artifact, source: string, { request, store }: Leftovers): Promise<Artifact> {
  const { archiveFileName, modeToRecord, saveArtifact } = await import('@tiphys/artifacts');
  const artifact =
    keyOf(declared) === undefined
      ? inRepository(declared, request.archiveLocation, archiveFileName(declared))
      : declared;
  const located = relocate(artifact, request.archiveLocation);
  await saveArtifact(located, source, store.optionsToSave(located));
  return { ...artifact, mode: await modeToRecord(located, source) };
}
