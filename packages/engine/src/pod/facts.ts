import { argoKey, decode, outputsSchema, schemas, type Decoded, type Infer, type Pod, type Schema } from '@tiphys/core';

const { flag, list, struct, text } = schemas;

export const factsAnnotation = argoKey('step');

const factsSchema = struct({
  /** The containers that run the step's commands. */
  mains: list(text),
  sidecars: list(text),
  plugins: list(text),
  /** The containers that run the executor. A plain step has none. */
  executors: list(text),
  /** The containers whose launcher marks their termination message as it begins. */
  marked: list(text),
  containerSet: flag,
  daemon: flag,
  virtual: flag,
  /** It was made in place of a pod whose launcher did not fit its node. */
  isRefitted: flag,
  /** The executor's secret. Only those who may read pods can learn it. */
  reportKey: text,
  /** The executor has outputs or logs to save. */
  saves: flag,
  /** The outputs of a plain step, whose values are known before it runs. */
  outputs: outputsSchema,
});

/** What a verdict needs to know about a pod beyond its status. It travels in an annotation. */
export type DeclaredFacts = Infer<typeof factsSchema>;
export type StepFacts = DeclaredFacts & Required<Pick<DeclaredFacts, 'mains' | 'sidecars' | 'plugins' | 'executors'>>;

export function factsOf(pod: Pod): StepFacts {
  const written = pod.metadata.annotations?.[factsAnnotation];
  const declared = written === undefined ? factsOfArgoPod(pod) : decodeJson(factsSchema, written)?.value;
  const mains = declared?.mains?.length ? declared.mains : ['main'];
  return { sidecars: [], plugins: [], executors: [], ...declared, mains };
}

/**
 * A pod that Argo started before Tiphys took over. It is read like one on a virtual node: its outputs are in a task
 * result, and only its final phase speaks for all its containers.
 */
function factsOfArgoPod({ spec, status }: Pod): DeclaredFacts | undefined {
  const names = spec?.containers.map(({ name }) => name) ?? [];
  if (!names.includes('wait')) {
    if (!spec?.initContainers?.some(({ name }) => name === 'init')) return undefined;
    // A resource step. Its main container reports the outputs, and fails as a command does.
    const exitCode = status?.containerStatuses?.find(({ name }) => name === 'main')?.state?.terminated?.exitCode;
    return { executors: exitCode === 0 ? ['main'] : [], virtual: true };
  }
  const containerSet = !names.includes('main');
  const mains = containerSet ? names.filter((name) => name !== 'wait') : ['main'];
  return { mains, containerSet, executors: ['wait'], virtual: true };
}

/** JSON that others may have changed. Undefined unless all of it fits the schema. */
export function readUntrusted<T>(schema: Schema<T>, json: string | undefined): T | undefined {
  const decoded = json === undefined ? undefined : decodeJson(schema, json);
  return decoded?.problems.length === 0 ? decoded.value : undefined;
}

/** Another version of the controller may have made the pod, so facts are read as far as they are known. */
function decodeJson<T>(schema: Schema<T>, json: string): Decoded<T> | undefined {
  try {
    return decode(schema, JSON.parse(json));
  } catch {
    return undefined;
  }
}
