import {
  didYouMean,
  decode,
  formatProblems,
  goProblems,
  own,
  workflowSpecSchema,
  type Template,
  type WorkflowSpec,
  type WorkflowTemplate,
} from '@tiphys/core';
import { scopeOf, targetsOf, type Resolved, type Target } from '@tiphys/spec';
import type { Process } from '../runtime/scheduler.ts';
import type { RunView } from '../runtime/view.ts';
import { StepError } from '../step-error.ts';

export type WithLibrary = RunView & { readonly library: Library };

/** Finds templates. Those of other resources are stored in the status first, so later edits cannot affect the run. */
export class Library {
  readonly #run: RunView;
  /** Resources as read, by scope. One that does not exist is kept as undefined. */
  readonly #resources = new Map<string, WorkflowTemplate | undefined>();

  constructor(run: RunView) {
    this.#run = run;
  }

  /** The template, if it is the workflow's own or has been stored. */
  find(target: Target, callerScope: string): Resolved | undefined {
    const { scope, name } = locate(target, callerScope);
    const written = target.inline ?? this.#written(scope, name);
    return written && { template: this.#run.loaded.withDefaults(written), scope };
  }

  *resolve(target: Target, callerScope: string): Process<Resolved> {
    if (!this.find(target, callerScope)) {
      // The name held a tag, so it was not known at the start.
      yield* this.storeReachable([target], callerScope);
      this.#resources.clear();
    }
    const resolved = this.find(target, callerScope);
    if (resolved) return resolved;
    const { scope, name } = locate(target, callerScope);
    const hint = isLocal(scope) ? didYouMean(name, this.#run.spec.templates?.map((each) => each.name ?? '') ?? []) : '';
    throw new StepError(`template "${name}" not found in ${isLocal(scope) ? 'the workflow' : scope}.${hint}`);
  }

  /** Stores every template of another resource that the targets lead to. */
  *storeReachable(targets: readonly Target[], callerScope: string): Process {
    const pending = targets.map((target) => ({ target, callerScope }));
    const seen = new Set<Template>();
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (!this.find(next.target, next.callerScope)) yield* this.#store(locate(next.target, next.callerScope));
      const resolved = this.find(next.target, next.callerScope);
      if (!resolved || seen.has(resolved.template)) continue;
      seen.add(resolved.template);
      for (const target of targetsOf(resolved.template)) pending.push({ target, callerScope: resolved.scope });
    }
  }

  /** A resource that `read` was asked for before. */
  peek(scope: string): { known: boolean; resource: WorkflowTemplate | undefined } {
    return { known: this.#resources.has(scope), resource: this.#resources.get(scope) };
  }

  *read(scope: string): Process<WorkflowTemplate | undefined> {
    if (this.#resources.has(scope)) return this.#resources.get(scope);
    const resource = yield* this.readAnew(scope);
    this.#resources.set(scope, resource);
    return resource;
  }

  *readAnew(scope: string): Process<WorkflowTemplate | undefined> {
    const [kind, name = ''] = scope.split('/');
    const stored = yield* this.#run.outbox.ask('getTemplate', { name, clusterScope: kind === 'cluster' });
    return stored && { ...stored, spec: decodeSpec(stored.spec, scope) };
  }

  forgetResources(): void {
    this.#resources.clear();
  }

  /** Every template that the workflow has at hand, inline ones too. */
  all(): Template[] {
    const { spec, status } = this.#run;
    const found = [...(spec.templates ?? []), ...Object.values(status.storedTemplates ?? {})];
    for (const template of found) for (const { inline } of targetsOf(template)) if (inline) found.push(inline);
    return found;
  }

  #written(scope: string, name: string): Template | undefined {
    return isLocal(scope) ? this.#run.loaded.template(name) : own(this.#run.status.storedTemplates, `${scope}/${name}`);
  }

  *#store({ scope, name }: { scope: string; name: string }): Process {
    if (isLocal(scope) || `${scope}/${name}`.includes('{{')) return;
    const template = (yield* this.read(scope))?.spec.templates?.find((each) => each.name === name);
    if (!template || this.#written(scope, name)) return;
    this.#run.setStatus({ storedTemplates: { ...this.#run.status.storedTemplates, [`${scope}/${name}`]: template } });
  }
}

function isLocal(scope: string): boolean {
  return scope.startsWith('local/');
}

function locate({ template = '', templateRef }: Target, callerScope: string): { scope: string; name: string } {
  return templateRef
    ? { scope: scopeOf(templateRef), name: templateRef.template ?? '' }
    : { scope: callerScope, name: template };
}

function decodeSpec(spec: unknown, scope: string): WorkflowSpec {
  const { value, problems } = decode(workflowSpecSchema, spec, ['spec']);
  // Its templates are copied into the status.
  problems.push(...goProblems(workflowSpecSchema, value, ['spec']));
  if (problems.length > 0) throw new StepError(`the template ${scope} is malformed: ${formatProblems(problems)}`);
  return value;
}
