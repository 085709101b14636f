import type { DagTask, Template, WorkflowSpec, WorkflowStep } from '@tiphys/core';
import type { History } from './history.ts';
import { dependenciesOf, inputsOf, unreadable, type Scope, type Values } from './text.ts';

/** One call of a template. */
export interface Call {
  name: string;
  template: Template;
  inputs: Values;
}

/** A step or task in one call of its template. */
export interface Step {
  name: string;
  spec: WorkflowStep & Pick<DagTask, 'depends' | 'dependencies'>;
  template: Template;
  /** The name of its group of steps. A task has none. */
  group?: string;
  /** The steps that it waits for directly. */
  after: Step[];
}

export function holdsSteps({ steps, dag }: Template): boolean {
  return steps !== undefined || dag !== undefined;
}

export function memberName({ name }: Step, item: string, index: number): string {
  return `${name}(${index}:${item})`;
}

export function hookName(owner: string, key: string): string {
  return key === 'exit' ? `${owner}.onExit` : `${owner}.hooks.${key}`;
}

/** A workflow's templates under one set of parameters. */
export class Program {
  readonly spec: WorkflowSpec;
  readonly parameters: Values;

  constructor(spec: WorkflowSpec, parameters: Values) {
    this.spec = spec;
    this.parameters = parameters;
  }

  /** With these `name=value` texts. */
  with(overrides: readonly string[] = []): Program {
    return new Program(this.spec, {
      ...this.parameters,
      ...Object.fromEntries(overrides.map((each) => each.split('='))),
    });
  }

  /** The entry point and hooks get the workflow's arguments. */
  call(name: string, templateName: string | undefined, supplied = this.parameters): Call {
    const template = this.#template(templateName);
    return { name, template, inputs: inputsOf(template, supplied) };
  }

  /** In the order of the text, in which the generator puts a task after those that it depends on. */
  stepsOf({ name, template }: Call): Step[] {
    const steps: Step[] = [];
    for (const [index, members] of template.steps?.entries() ?? []) {
      const group = `${name}[${index}]`;
      const after = steps.filter((step) => step.group === steps.at(-1)?.group);
      for (const spec of members)
        steps.push({ name: `${group}.${spec.name}`, spec, template: this.#template(spec.template), group, after });
    }
    for (const spec of template.dag?.tasks ?? []) {
      const after = dependenciesOf(spec).map(
        (task) => steps.find((step) => step.spec.name === task) ?? unreadable(task),
      );
      steps.push({ name: `${name}.${spec.name}`, spec, template: this.#template(spec.template), after });
    }
    return steps;
  }

  /** What the steps of a call can read. */
  scope({ inputs }: Call, steps: readonly Step[], history: History, item?: string): Scope {
    return (variable) => {
      const [root, second, third = ''] = variable.split('.');
      if (root === 'item') return item;
      if (root === 'workflow') return this.parameters[third];
      if (root === 'inputs') return inputs[third];
      const { name, template } = steps.find(({ spec }) => spec.name === second) ?? unreadable(variable);
      return history.get(name)?.output ?? template.outputs?.parameters?.[0]?.valueFrom?.default;
    };
  }

  #template(name: string | undefined): Template {
    return this.spec.templates?.find((template) => template.name === name) ?? unreadable(`template: ${name}`);
  }
}
