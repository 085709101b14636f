// What tags and expressions can read. Variables are looked up one at a time, since a scope may cover thousands of steps.
import {
  annotations,
  formatTime,
  isFailure,
  labels,
  parseTime,
  podName,
  secretOf,
  templateNameOf,
  type Outputs,
  type Parameter,
  type WorkflowPhase,
} from '@tiphys/core';
import {
  hasTags,
  substitute,
  substituteDeep,
  withoutEscapes,
  type Environment,
  type Value,
  type Variables,
} from '@tiphys/expr';
import { submittedText } from '../restrictions/submission.ts';
import { Signal, type Process } from '../runtime/scheduler.ts';
import type { RunView } from '../runtime/view.ts';
import { readConfigMapParameter } from './config-map-parameter.ts';
import { globalsLeftBy, globalsOf, withGlobals } from './global-outputs.ts';
import { asValue, lazyVariables, type Readers } from './lazy-variables.ts';
import { readParameter } from './secrets.ts';
import { strftime } from './strftime.ts';
import { checkValue } from './typed-values.ts';

export interface FixedInputs {
  /** A stored time that stands for the clock. */
  now?: number;
  /** Keep random values after a manual retry too. */
  acrossRuns?: boolean;
}

export interface Evaluating extends RunView {
  /** For tags and expressions. Random values depend only on `purpose`, so they come out the same after a crash. */
  environment(variables: Variables, purpose: string, fixed?: FixedInputs): Environment;
}

/** Names must come out the same after a crash or a manual retry, whatever they read. */
export function namingEnvironment(run: Evaluating, variables: Variables, nodeName: string): Environment {
  const now = parseTime(run.workflow.metadata.creationTimestamp) ?? 0;
  return run.environment(variables, `${nodeName}/names`, { now, acrossRuns: true });
}

/** These change as the steps run, so a step would read other values after a restart. */
const changing = {
  labels: [labels.awaitingApproval, labels.bucket],
  annotations: [
    annotations.waits,
    annotations.repair,
    annotations.history,
    annotations.extensions,
    annotations.notices,
    annotations.notified,
  ],
};

function parameterVariable({ name }: Parameter): string {
  return `workflow.parameters.${name}`;
}

function valueIn(variables: Variables, parameter: Parameter): string | undefined {
  return secretOf(parameter) ? undefined : (variables.get(parameterVariable(parameter)) as string | undefined);
}

/** The `workflow.*` variables. */
export class Globals implements Variables {
  readonly outputsChanged = new Signal();
  /** What `workflow.status` says: the entry point's result once it has one. */
  phase: WorkflowPhase = 'Running';
  readonly #run: Evaluating;
  readonly #readers: Readers = new Map();
  readonly #variables = lazyVariables(this.#readers);
  #parameters: Parameter[] = [];
  /** By variable name, what is written for each parameter that has tags which no global resolves. */
  readonly #open = new Map<string, string>();

  constructor(run: Evaluating) {
    this.#run = run;
  }

  /** The workflow's parameters, each with its value where these variables hold. */
  parametersFor(variables: Variables): Parameter[] {
    if (this.#open.size === 0) return this.#parameters;
    const completed = this.completing(variables);
    return this.#parameters.map((each) => ({
      ...each,
      value: valueIn(completed, each),
    }));
  }

  /** The same variables, but a parameter's value may read them too, as in `runs/{{pod.name}}`. */
  completing(variables: Variables): Variables {
    if (this.#open.size === 0) return variables;
    return {
      get: (name) => {
        const written = this.#open.get(name);
        if (written === undefined) return variables.get(name);
        // While it is worked out, it reads as it is, which ends a cycle.
        this.#open.delete(name);
        try {
          return this.#expand(name, written, variables);
        } finally {
          this.#open.set(name, written);
        }
      },
      namesUnder: (prefix) => variables.namesUnder(prefix),
    };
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
  export(outputs: Outputs | undefined): void {
    const added = globalsOf(outputs);
    if (added.parameters.length + added.artifacts.length === 0) return;
    this.#run.setStatus({ outputs: withGlobals(this.#run.status.outputs, added) });
    this.#defineOutputs(added);
    this.outputsChanged.notify();
  }

  /** After a retry: takes back what the steps that are gone had published. */
  withdrawOutputs(): void {
    const run = this.#run;
    if (!run.status.outputs) return;
    run.setStatus({ outputs: globalsLeftBy(run.nodes.byId.values(), run.status.outputs) });
    for (const name of this.namesUnder('workflow.outputs.')) this.#readers.delete(name);
    this.#defineOutputs(run.status.outputs);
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
    for (const field of ['labels', 'annotations'] as const) {
      const all = this.#run.metadata(field);
      for (const key of changing[field]) delete all[key];
      for (const [key, value] of Object.entries(all)) this.#define(`${field}.${key}`, () => value);
      for (const name of [field, `${field}.json`]) this.#define(name, () => JSON.stringify(all));
    }
  }

  #defineProgress(): void {
    const run = this.#run;
    this.#define('status', () => this.phase);
    this.#define('duration', () => {
      run.journal.decided('clockRead');
      return ((run.now - (parseTime(run.status.startedAt) ?? run.now)) / 1000).toFixed(6);
    });
  }

  /** Which step wrote a global output last depends on timing, so a read is a choice that must be stored. */
  #defineOutputs({ parameters = [], artifacts = [] }: Outputs = {}): void {
    const reading = (value: Value | undefined) => (): Value | undefined => {
      this.#run.journal.decided('racingValueRead');
      return value;
    };
    for (const { name, value } of parameters) this.#define(`outputs.parameters.${name}`, reading(value));
    for (const artifact of artifacts) this.#define(`outputs.artifacts.${artifact.name}`, reading(asValue(artifact)));
  }

  *#defineParameters(): Process {
    const declared = this.#run.spec.arguments?.parameters ?? [];
    const written = new Map<string, string>();
    const define = (name: string, text: string): void => {
      written.set(name, text);
      this.#define(`parameters.${name}`, this.#expandOnce(parameterVariable({ name }), text));
    };
    const submitted = new Set(submittedText(this.#run).map(({ name }) => name));
    for (const parameter of declared) {
      const { name, value, valueFrom } = parameter;
      if (secretOf(parameter))
        this.#define(`parameters.${name}`, () => readParameter(parameterVariable(parameter), parameter));
      else if (value !== undefined && submitted.has(name))
        this.#define(`parameters.${name}`, () => withoutEscapes(value));
      else if (value !== undefined) define(name, value);
      else if (!valueFrom?.configMapKeyRef) this.#define(`parameters.${name}`, () => valueFrom?.default);
    }
    for (const { name, value, valueFrom } of declared) {
      if (value !== undefined || !valueFrom?.configMapKeyRef) continue;
      const read = yield* readConfigMapParameter(this.#run, this.fill(valueFrom, name));
      if ('text' in read) define(name, read.text);
      else this.#define(`parameters.${name}`, () => read.value);
    }
    this.#parameters = declared.map(({ schema, ...parameter }) => {
      const value = valueIn(this, parameter);
      if (schema) checkValue({ ...parameter, schema }, value, this.#environment(parameter.name));
      return { ...parameter, value };
    });
    for (const name of ['parameters', 'parameters.json']) this.#define(name, () => JSON.stringify(this.#parameters));

    for (const parameter of this.#parameters) {
      const text = written.get(parameter.name);
      if (text !== undefined && hasTags(parameter.value)) this.#open.set(parameterVariable(parameter), text);
    }
  }

  /** A parameter's value may use other globals. A tag that it cannot resolve, itself included, stays as text. */
  #expandOnce(name: string, written: string): () => string {
    let value: string | undefined;
    return () => {
      if (value === undefined) {
        value = written;
        value = this.#expand(name, written, this);
      }
      return value;
    };
  }

  #expand(name: string, written: string, variables: Variables): string {
    return substitute(written, this.#environment(name.slice('workflow.'.length), variables), { keep: () => true });
  }

  #environment(purpose: string, variables: Variables = this): Environment {
    const created = parseTime(this.#run.workflow.metadata.creationTimestamp) ?? 0;
    return this.#run.environment(variables, purpose, { now: created, acrossRuns: true });
  }
}
