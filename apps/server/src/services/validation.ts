import {
  decode,
  decodeSubmitted,
  formatProblems,
  goProblems,
  isKind,
  kinds,
  workflowSpecSchema,
  type Problem,
  type Schema,
  type WorkflowSpec,
} from '@tiphys/core';
import { isForbidden, isInvalid, isNotFound, resources } from '@tiphys/kube';
import { validate, type Resource, type TemplateName } from '@tiphys/spec';
import { invalid } from '../errors.ts';
import type { Call } from '../operation.ts';
import pMap from 'p-map';

const mostTemplates = 1000;

/**
 * The object in its checked form, or an InvalidArgument that names what is wrong. The templates that it refers to are
 * read as the caller. One who may not read them may still submit, as with kubectl, and the controller does the checking.
 */
export async function validated<T extends Resource>(given: T, call: Call, { lint = false } = {}): Promise<T> {
  const { value, problems } = await examined(given, call, { lint });
  const refusals = problems.filter(({ kind }) => kind !== 'warning');
  if (refusals.length > 0) throw invalid(formatProblems(refusals));
  return value;
}

/** A template that another object refers to. */
export type ReadTemplate = TemplateName & { spec: WorkflowSpec };

/** Like `validated`, but returns all the problems, and the templates that were read. */
export async function examined<T extends Resource>(
  given: T,
  call: Call,
  { lint }: { lint: boolean },
): Promise<{ value: T; problems: readonly Problem[]; templates: ReadTemplate[] }> {
  const { schema } = kinds[isKind(given.kind) ? given.kind : 'Workflow'];
  // What is resubmitted or scheduled comes from the store, where a number may stand for a string.
  const { value, problems, warnings } = (lint ? decodeSubmitted : decode)(schema as Schema<T>, given);
  if (problems.length > 0) return { value, problems, templates: [] };
  const templates = new Templates(value.metadata.namespace, call);
  const workflowDefaults = call.installation.config.workflowDefaults?.spec;
  // Each template that is read may refer to further ones.
  for (;;) {
    const found = validate(value, { getTemplate: (name) => templates.get(name), workflowDefaults, lint });
    if (await templates.readWanted()) continue;
    if (templates.refusal && lint) throw templates.refusal;
    return { value, problems: [...(templates.refusal ? [] : found), ...warnings], templates: templates.found };
  }
}

class Templates {
  /** Why a template that is needed could not be read. */
  refusal?: unknown;
  readonly found: ReadTemplate[] = [];
  readonly #read = new Map<string, WorkflowSpec | 'missing'>();
  readonly #wanted = new Map<string, TemplateName>();
  readonly #namespace: string | undefined;
  readonly #call: Call;

  constructor(namespace: string | undefined, call: Call) {
    this.#namespace = namespace;
    this.#call = call;
  }

  /** One that has not been read yet is noted, and stands as empty meanwhile. */
  get(name: TemplateName): { spec: WorkflowSpec } | undefined {
    const spec = this.#read.get(keyOf(name));
    if (!spec) this.#wanted.set(keyOf(name), name);
    return spec === 'missing' ? undefined : { spec: spec ?? {} };
  }

  /** Whether there was anything to read. */
  async readWanted(): Promise<boolean> {
    const wanted = [...this.#wanted.values()];
    this.#wanted.clear();
    if (this.#read.size + wanted.length > mostTemplates)
      throw invalid(`It refers to more than ${mostTemplates} templates.`);
    await pMap(wanted, async (name) => this.#read.set(keyOf(name), await this.#fetch(name)), { concurrency: 8 });
    return wanted.length > 0;
  }

  async #fetch({ name, clusterScope }: TemplateName): Promise<WorkflowSpec | 'missing'> {
    const { kube, signal } = this.#call;
    const resource = clusterScope ? resources.clusterWorkflowTemplates : resources.workflowTemplates;
    if (!clusterScope && !this.#namespace) return 'missing';
    try {
      const { spec } = await kube.get(resource, { namespace: this.#namespace, name }, { signal });
      const { value, problems } = decode(workflowSpecSchema, spec ?? {}, ['spec']);
      problems.push(...goProblems(workflowSpecSchema, value, ['spec']));
      if (problems.length > 0) throw invalid(`${resource.kind} "${name}": ${formatProblems(problems)}`);
      this.found.push({ name, clusterScope, spec: value });
      return value;
    } catch (error) {
      if (isNotFound(error) || isInvalid(error)) return 'missing';
      if (!isForbidden(error)) throw error;
      // For a template that is missing, validation looks in the other scope only to give a hint.
      if (this.#read.get(keyOf({ name, clusterScope: !clusterScope })) !== 'missing') this.refusal = error;
      return 'missing';
    }
  }
}

function keyOf({ name, clusterScope }: TemplateName): string {
  return `${clusterScope}/${name}`;
}
