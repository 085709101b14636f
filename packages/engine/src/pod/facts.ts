import { argoKey, decode, outputsSchema, schemas, type Decoded, type Infer, type Pod, type Schema } from '@tiphys/core';
import { factsOfArgoPod } from '../from-argo/pods.ts';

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
  /** It only stands for a step that runs in a worker. */
  warm: flag,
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
  const declared: DeclaredFacts | undefined =
    written === undefined ? factsOfArgoPod(pod) : decodeJson(factsSchema, written)?.value;
  const mains = declared?.mains?.length ? declared.mains : ['main'];
  return { sidecars: [], plugins: [], executors: [], ...declared, mains };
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
