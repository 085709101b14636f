// The spec that a run follows. It never changes: when the stored spec does, the engine is built again.
import type { Template, Workflow, WorkflowSpec } from '@tiphys/core';
import { applyTemplateDefaults } from '@tiphys/spec';

/** The spec that runs, with its defaults and its `workflowTemplateRef` worked in. It never changes: an edit makes a new engine. */
export class LoadedWorkflow {
  readonly spec: Readonly<WorkflowSpec>;
  /** The scope in which its own templates are found. */
  readonly scope: string;
  readonly #templates: ReadonlyMap<string | undefined, Template>;
  readonly #withDefaults = new WeakMap<Template, Template>();

  constructor(stored: Workflow, spec: WorkflowSpec) {
    this.spec = spec;
    this.scope = `local/${stored.spec?.workflowTemplateRef ? '' : stored.metadata.name}`;
    this.#templates = new Map(spec.templates?.map((template) => [template.name, template]));
  }

  get shutdown(): 'Stop' | 'Terminate' | undefined {
    const { shutdown } = this.spec;
    return shutdown ? (shutdown === 'Terminate' ? 'Terminate' : 'Stop') : undefined;
  }

  get isSuspended(): boolean {
    return this.spec.suspend === true && !this.shutdown;
  }

  /** As written. */
  template(name: string): Template | undefined {
    return this.#templates.get(name);
  }

  /** The same object for each call, so that it can be a key. */
  withDefaults(written: Template): Template {
    const template = this.#withDefaults.get(written) ?? applyTemplateDefaults(written, this.spec.templateDefaults);
    this.#withDefaults.set(written, template);
    return template;
  }
}
