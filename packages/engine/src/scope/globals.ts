import { annotations, formatTime, isFailure, parseTime, podName, templateNameOf } from '@tiphys/core';
import type { Artifact, Outputs, Parameter, WorkflowPhase } from '@tiphys/core';
import { substitute, substituteDeep, type Environment, type Value, type Variables } from '@tiphys/expr';
import type { Run } from '../run/run.ts';
import { Signal, type Process } from '../run/scheduler.ts';
import { readConfigMapParameter } from './config-map-parameter.ts';
import { asValue, lazyVariables, type Readers } from './lazy-variables.ts';
import { strftime } from './strftime.ts';

/** The `workflow.*` variables. */
export class Globals implements Variables {
  readonly outputsChanged = new Signal();
  /** What `workflow.status` says: the entry point's result once it has one. */
  phase: WorkflowPhase = 'Running';
  readonly #run: Run;
  readonly #readers: Readers = new Map();
  readonly #variables = lazyVariables(this.#readers);
  #parameters: Parameter[] = [];

  constructor(run: Run) {
    this.#run = run;
  }

  /** The workflow's parameters, each with its final value. */
  get parameters(): Parameter[] {
    return this.#parameters;
  }

  get(name: string): Value | undefined {
    return this.#variables.get(name);
  }

  namesUnder(prefix: string): Iterable<string> {
    return this.#variables.namesUnder(prefix);
  }

  /** Substitutes in a workflow-level field, whose value must be the same whenever it is worked out. */
  fill<T>(field: T, purpose: string): T {
    return substituteDeep(field, this.#environment(purpose));
  }

  *load(): Process {
    this.#defineIdentity();
    this.defineMetadata();
    this.#defineProgress();
    this.#defineOutputs(this.#run.status.outputs);
    yield* this.#defineParameters();
  }

  /** Publishes the outputs that have a `globalName`. */
  export({ parameters = [], artifacts = [] }: Outputs = {}): void {
    const added = { parameters: underGlobalNames(parameters), artifacts: underGlobalNames(artifacts) };
    if (added.parameters.length + added.artifacts.length === 0) return;
    const { outputs } = this.#run.status;
    this.#run.setStatus({
      outputs: {
        parameters: replaceByName(
          outputs?.parameters,
          added.parameters.map(({ name, value }) => ({ name, value })),
        ),
        artifacts: replaceByName(outputs?.artifacts, added.artifacts),
      },
    });
    this.#defineOutputs(added);
    this.outputsChanged.notify();
  }

  /** The entry point has ended: from now on exit handlers and hooks see its result and its failures. */
  conclude(phase: WorkflowPhase): void {
    const { nodes, workflow } = this.#run;
    const failures = [...nodes.byId.values()]
      .filter((node) => isFailure(node.phase))
      .map((node) => ({
        displayName: node.displayName ?? '',
        message: node.message ?? '',
        templateName: templateNameOf(node),
        phase: node.phase,
        podName: podName(workflow, node),
        finishedAt: node.finishedAt,
      }));
    this.phase = phase;
    // Argo quotes the JSON once more, and exit handlers are written for that.
    this.#define('failures', () => JSON.stringify(JSON.stringify(failures.length > 0 ? failures : null)));
  }

  #define(name: string, read: () => Value | undefined): void {
    this.#readers.set(`workflow.${name}`, read);
  }

  #defineIdentity(): void {
    const { identity, spec, workflow } = this.#run;
    const created = new Date(parseTime(workflow.metadata.creationTimestamp) ?? 0);
    const scheduled = workflow.metadata.annotations?.[annotations.scheduledTime];
    const fixed: Record<string, string> = {
      ...identity,
      mainEntrypoint: spec.entrypoint ?? '',
      serviceAccountName: spec.serviceAccountName ?? '',
      priority: String(spec.priority ?? 0),
      creationTimestamp: formatTime(+created),
      'creationTimestamp.RFC3339': formatTime(+created),
      scheduledTime: scheduled ?? formatTime(+created),
    };
    for (const [name, value] of Object.entries(fixed)) this.#define(name, () => value);
    for (const [letter, format] of Object.entries(strftime))
      this.#define(`creationTimestamp.${letter}`, () => format(created));
  }

  /** Call again after labels or annotations have been added. */
  defineMetadata(): void {
    const { workflow, edits } = this.#run;
    for (const field of ['labels', 'annotations'] as const) {
      const all: Record<string, string> = { ...workflow.metadata[field], ...edits?.metadata?.[field] };
      for (const [key, value] of Object.entries(all)) this.#define(`${field}.${key}`, () => value);
      for (const name of [field, `${field}.json`]) this.#define(name, () => JSON.stringify(all));
    }
  }

  #defineProgress(): void {
    const run = this.#run;
    this.#define('status', () => this.phase);
    this.#define('duration', () => {
      run.journal.pin();
      return ((run.now - (parseTime(run.status.startedAt) ?? run.now)) / 1000).toFixed(6);
    });
  }

  /** Which step wrote a global output last depends on timing, so a read is a choice that must be stored. */
  #defineOutputs({ parameters = [], artifacts = [] }: Outputs = {}): void {
    const pinned = (value: Value | undefined) => (): Value | undefined => {
      this.#run.journal.pin();
      return value;
    };
    for (const { name, value } of parameters) this.#define(`outputs.parameters.${name}`, pinned(value));
    for (const artifact of artifacts) this.#define(`outputs.artifacts.${artifact.name}`, pinned(asValue(artifact)));
  }

  *#defineParameters(): Process {
    const declared = this.#run.spec.arguments?.parameters ?? [];
    for (const { name, value, valueFrom } of declared) {
      if (value !== undefined) this.#define(`parameters.${name}`, this.#expandOnce(name, value));
      else if (!valueFrom?.configMapKeyRef) this.#define(`parameters.${name}`, () => valueFrom?.default);
    }
    for (const { name, value, valueFrom } of declared) {
      if (value !== undefined || !valueFrom?.configMapKeyRef) continue;
      const read = yield* readConfigMapParameter(this.#run, this.fill(valueFrom, name));
      this.#define(`parameters.${name}`, () => read);
    }
    this.#parameters = declared.map((parameter) => ({
      ...parameter,
      value: this.get(`workflow.parameters.${parameter.name}`) as string | undefined,
    }));
    for (const name of ['parameters', 'parameters.json']) this.#define(name, () => JSON.stringify(this.#parameters));
  }

  /** A parameter's value may use other globals. A tag that it cannot resolve, itself included, stays as text. */
  #expandOnce(name: string, written: string): () => string {
    let value: string | undefined;
    return () => {
      if (value === undefined) {
        value = written;
        value = substitute(written, this.#environment(`parameters.${name}`), { keep: () => true });
      }
      return value;
    };
  }

  #environment(purpose: string): Environment {
    const created = parseTime(this.#run.workflow.metadata.creationTimestamp) ?? 0;
    return this.#run.environment(this, purpose, { now: created, acrossRuns: true });
  }
}

function underGlobalNames<T extends Parameter | Artifact>(outputs: readonly T[]): T[] {
  return outputs.flatMap(({ globalName, ...output }) => (globalName ? [{ ...output, name: globalName } as T] : []));
}

function replaceByName<T extends { name: string }>(old: readonly T[] = [], added: readonly T[]): T[] | undefined {
  const merged = [...new Map([...old, ...added].map((output) => [output.name, output])).values()];
  return merged.length > 0 ? merged : undefined;
}
