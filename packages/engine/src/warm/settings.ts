// Which steps ask for a worker.
import {
  annotations,
  argoKey,
  warmAnnotationsOf,
  warmProblems,
  workerLimits,
  type Template,
  type Workflow,
} from '@tiphys/core';
import type { StepPodRequest } from '../pod/contract.ts';
import { isRestricted } from '../restrictions/submission.ts';
import type { RunView } from '../runtime/view.ts';
import { StepError } from '../step-error.ts';

/** `<uid>/`, under restrictions, where the template or the defaults have turned warm steps on for the whole workflow. */
export const warmAllowedAnnotation = argoKey('warm-allowed');

/** `templates` are the step's own and those around it, innermost first. Throws `StepError` for a malformed value. */
export function warmSettingOf(run: RunView, templates: readonly Template[]): StepPodRequest['warm'] {
  const given = warmAnnotationsOf(...templates.map(({ metadata }) => metadata?.annotations), ofWorkflow(run));
  const [[key, problem] = []] = warmProblems(given);
  if (key) throw new StepError(`the annotation ${key} ${problem}, but is "${given[key]}".`);
  if (given[annotations.warm] !== 'true') return undefined;
  return { mostWorkers: Number(given[annotations.warmWorkers] ?? workerLimits.usual) };
}

/** A submitter can edit the workflow's annotations at any time, but not the sealed one. */
function ofWorkflow(run: RunView): Record<string, string> {
  const all = run.metadata('annotations');
  const isAllowed = !isRestricted(run.config) || all[warmAllowedAnnotation] === `${run.identity.uid}/`;
  return isAllowed ? all : { ...all, [annotations.warm]: 'false' };
}

/** False only if no step of the stored workflow can be warm. */
export function mentionsWarm({ metadata, spec, status }: Workflow): boolean {
  const places = [spec, status?.storedWorkflowTemplateSpec, status?.storedTemplates];
  return annotations.warm in (metadata.annotations ?? {}) || JSON.stringify(places).includes(annotations.warm);
}

const known = new WeakMap<RunView, { templates: unknown; mayBeWarm: boolean }>();

/** The same for a run, which spares all others the thought of workers. */
export function mayHaveWorkers(run: RunView): boolean {
  const { storedTemplates: templates } = run.status;
  const last = known.get(run);
  if (last && last.templates === templates) return last.mayBeWarm;
  const metadata = { annotations: run.metadata('annotations') };
  const mayBeWarm = mentionsWarm({ metadata, spec: run.spec, status: { storedTemplates: templates } });
  known.set(run, { templates, mayBeWarm });
  return mayBeWarm;
}

/** Nothing will start for a while, so idle workers need not wait for it. */
export function restWorkers(run: RunView): void {
  if (mayHaveWorkers(run)) run.outbox.tell('restWorkers', {});
}
