import {
  isFinished,
  nodesOf,
  own,
  parseStepPath,
  templateNameOf,
  type CronWorkflow,
  type Path,
  type Workflow,
  type WorkflowStep,
} from '@tiphys/core';
import type { Plan } from '@tiphys/plan';
import { scopeOf } from '@tiphys/spec';
import type { Document } from '../lint/documents.ts';

interface WrittenStep {
  place: string;
  name: string;
  hasWhen: boolean;
  hasRun?: boolean;
  wasSkipped?: boolean;
}

/** By a template's scope and name and the step's name. The tested workflow's own scope is `local`. */
type Steps = ReadonlyMap<string, WrittenStep>;

/** Which of the steps and tasks in the workflows' files some case has run, and which ways their `when` has gone. */
export class Coverage {
  readonly #byPlace = new Map<string, WrittenStep>();

  /** Gives the function that takes note of a plan of these documents. `tested` holds the workflow's own templates. */
  follow(documents: readonly Document[], tested: Document): (plan: Plan) => void {
    const reference = specOf(tested).spec?.workflowTemplateRef;
    const steps = new Map<string, WrittenStep>();
    for (const document of documents) {
      const { kind = '', metadata } = document.resource ?? {};
      const scope =
        kind.endsWith('WorkflowTemplate') &&
        scopeOf({ name: metadata?.name, clusterScope: kind.startsWith('Cluster') });
      const isLocal = document === tested || (reference !== undefined && scope === scopeOf(reference));
      for (const [key, step] of scope || isLocal ? this.#stepsIn(document) : []) {
        if (scope) steps.set(`${scope} ${key}`, step);
        if (isLocal) steps.set(`local ${key}`, step);
      }
    }
    return (plan) => note(plan, steps);
  }

  *#stepsIn(document: Document): Iterable<[string, WrittenStep]> {
    const { spec, path } = specOf(document);
    for (const [index, { name: template, steps = [], dag }] of (spec?.templates ?? []).entries()) {
      const members: (readonly [WorkflowStep, Path])[] = [
        ...steps.flatMap((group, at) => group.map((step, member) => [step, ['steps', at, member]] as const)),
        ...(dag?.tasks ?? []).map((task, at) => [task, ['dag', 'tasks', at]] as const),
      ];
      for (const [{ name, when }, within] of members) {
        const { line, column } = document.locate([...path, 'templates', index, ...within]);
        const place = `${document.file}:${line}:${column}`;
        const step = this.#byPlace.get(place) ?? { place, name: `${template}.${name}`, hasWhen: Boolean(when) };
        this.#byPlace.set(place, step);
        yield [`${template} ${name}`, step];
      }
    }
  }

  /** What no case has reached, and then the sums. */
  report(): string[] {
    const steps = [...this.#byPlace.values()];
    const branches = steps.filter(({ hasWhen }) => hasWhen).flatMap(({ hasRun, wasSkipped }) => [hasRun, wasSkipped]);
    const gaps = steps.flatMap(({ place, name, hasWhen, hasRun, wasSkipped }) => [
      ...(hasRun ? [] : [`${place}: no case runs ${name}`]),
      ...(hasWhen && !wasSkipped ? [`${place}: in no case is the when of ${name} false`] : []),
    ]);
    const ran = steps.filter(({ hasRun }) => hasRun).length;
    return [
      ...gaps,
      `Covered: ${ran} of ${steps.length} steps, ${branches.filter(Boolean).length} of ${branches.length} when branches.`,
    ];
  }
}

function specOf({ resource }: Document): { spec?: Workflow['spec']; path: Path } {
  return resource?.kind === 'CronWorkflow'
    ? { spec: (resource as CronWorkflow).spec.workflowSpec, path: ['spec', 'workflowSpec'] }
    : { spec: (resource as Workflow | undefined)?.spec, path: ['spec'] };
}

function note({ workflow }: Plan, steps: Steps): void {
  const nodes = nodesOf(workflow.status);
  for (const { name, type, phase, message = '', boundaryID = '', templateScope = '', nodeFlag } of Object.values(
    nodes,
  )) {
    const boundary = own(nodes, boundaryID);
    if (!boundary || type.endsWith('Group') || nodeFlag?.hooked || !isFinished(phase)) continue;
    const scope = templateScope.startsWith('local/') ? 'local' : templateScope;
    const step = steps.get(`${scope} ${templateNameOf(boundary)} ${parseStepPath(name).at(-1)?.name}`);
    if (!step) continue;
    step.hasRun ||= type !== 'Skipped';
    step.wasSkipped ||= phase === 'Skipped' && message.startsWith("when '");
  }
}
