import { argoKey, decode, outputsSchema, schemas, type Infer, type Pod, type Schema } from '@tiphys/core';
import type { Findings } from './protocol.ts';

const { flag, list, struct, text } = schemas;

export const factsAnnotation = argoKey('step');

export const findingsSchema: Schema<Findings> = struct({ architecture: text, folders: list(text) });

const factsSchema = struct({
  /** The containers that run the step's commands. */
  mains: list(text),
  sidecars: list(text),
  plugins: list(text),
  /** The containers that run the executor. A plain step has none. */
  executors: list(text),
  containerSet: flag,
  daemon: flag,
  virtual: flag,
  findings: findingsSchema,
  /** The outputs of a plain step, whose values are known before it runs. */
  outputs: outputsSchema,
});

/** What a verdict needs to know about a pod beyond its status. It travels in an annotation. */
export type DeclaredFacts = Infer<typeof factsSchema>;
export type StepFacts = DeclaredFacts & Required<Pick<DeclaredFacts, 'mains' | 'sidecars' | 'plugins' | 'executors'>>;

export function factsOf(pod: Pod): StepFacts {
  const written = pod.metadata.annotations?.[factsAnnotation];
  const declared = written === undefined ? factsOfArgoPod(pod) : readUntrusted(factsSchema, written);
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
  if (json === undefined) return undefined;
  try {
    const { value, problems } = decode(schema, JSON.parse(json));
    return problems.length === 0 ? value : undefined;
  } catch {
    return undefined;
  }
}
