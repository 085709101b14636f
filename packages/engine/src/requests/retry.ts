import { isDeepStrictEqual } from 'node:util';
import {
  annotations,
  nodeMatcher,
  nodesOf,
  withParameters,
  type RequestOptions,
  type Workflow,
  type WorkflowSpec,
} from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import { effectiveSpec, valueFault } from '@tiphys/spec';
import { checkSubmission, isRestricted } from '../restrictions/submission.ts';
import { runOf } from '../runtime/run-number.ts';
import { withStatus } from '../runtime/with-status.ts';
import type { Applied, Sources } from './applied.ts';
import { nextRun, nodesToPlan, withoutStops, withSpecs } from './next-run.ts';
import { noteOnChanges, withTodaysTemplates } from './refresh.ts';
import { Refusal } from './refusal.ts';
import { retryNodes } from './retry-nodes.ts';
import { reusableSteps } from './reusable-steps.ts';
import { matcherWithChunks, withSelectedChunks } from './selected-chunks.ts';
import { checkFit } from './template-fit.ts';

/** What a manual retry does. Throws `Refusal`, or the error of what is malformed. */
export function planRetry(
  stored: Workflow,
  options: RequestOptions<'retry'>,
  now: number,
  sources: Sources = { config: {} },
): Applied {
  const { restartSuccessful, nodeFieldSelector, parameters = [], refreshTemplates } = options;
  const phase = stored.status?.phase;
  const matches = nodeFieldSelector ? matcherWithChunks(nodeMatcher(nodeFieldSelector), sources.chunks) : undefined;
  const workflow = restartSuccessful && matches ? withSelectedChunks(stored, sources.chunks) : stored;
  if (phase === 'Succeeded' && !(restartSuccessful && matches)) {
    throw new Refusal('To retry a succeeded workflow, set the options restartSuccessful and nodeFieldSelector');
  }
  const request = nodesToPlan(workflow, now);
  const { isLive } = request;
  const retried = retryNodes({ ...request, ...(restartSuccessful ? { isSelected: matches } : { only: matches }) });
  if (retried.chosen.length === 0 && (isLive || phase === 'Succeeded' || (matches && !restartSuccessful)))
    throw new Refusal(nothingToRetry(phase || 'Pending', options));

  const changed = withSpecs(isLive ? workflow : withoutStops(workflow), (spec) => withArguments(spec, parameters));
  // The engine would find this too, and end a workflow that has other steps at work.
  if (isLive && isRestricted(sources.config))
    checkSubmission(changed.spec, changed.status?.storedWorkflowTemplateSpec ?? {}, sources.openFields);
  const needsReview = refreshTemplates || !isDeepStrictEqual(changed.spec.arguments, workflow.spec.arguments);
  const applied = nextRun(changed, { ...retried, isLive, needsReview, now });
  if (!refreshTemplates) {
    if (parameters.length > 0) checkArguments(changed);
    return { ...applied, note: noteOnChanges(changed, sources.templates) };
  }

  const refreshed = withTodaysTemplates(applied.workflow, sources);
  checkArguments(refreshed);
  checkFit(applied.workflow, refreshed);
  // Claims that exist are found again, and those that are new are made.
  return { ...applied, workflow: { ...refreshed, status: { ...refreshed.status, persistentVolumeClaims: undefined } } };
}

function nothingToRetry(phase: string, { restartSuccessful, nodeFieldSelector }: RequestOptions<'retry'>): string {
  if (nodeFieldSelector) {
    const what = restartSuccessful ? 'node' : 'failed step';
    return `no ${what} matches the nodeFieldSelector "${nodeFieldSelector}", so there is nothing to retry`;
  }
  const remedy = 'A failure that the workflow has got past runs again if a nodeFieldSelector names it.';
  return `Cannot retry a workflow in phase ${phase} in which no step has failed. ${remedy}`;
}

/**
 * Whether a client has rewritten the status by itself, as the stock CLI's `retry` and `resubmit --memoized` do:
 * the workflow has no phase, and yet it has a past.
 */
export function wasResetByClient({ status }: Workflow): boolean {
  return !status?.phase && Boolean(status?.startedAt || status?.nodes || status?.compressedNodes);
}

/** A retry gets a new run number and what the client left undone. A memoized resubmit, which has never started, is a fresh run. */
export function adoptClientReset(workflow: Workflow, now: number): Workflow {
  const { metadata, spec, status = {} } = workflow;
  const [workflowName = '', stored] = [metadata.name, nodesOf(status)];
  // The client leaves `suspend` as it is, and somebody may also have set it since.
  const suspend = metadata.annotations?.[annotations.endedSuspended] === runOf(workflow) ? undefined : spec.suspend;
  if (status.startedAt)
    return nextRun({ ...workflow, spec: { ...spec, suspend } }, { ...retryNodes({ workflowName, stored, now }), now })
      .workflow;
  const { storedTemplates, artifactRepositoryRef, conditions } = status;
  const nodes = reusableSteps(workflowName, stored);
  return withStatus(workflow, { phase: 'Pending', nodes, storedTemplates, artifactRepositoryRef, conditions });
}

/** Each argument must meet its own schema, and that of the entry point's input of its name. */
function checkArguments({ spec, status }: Workflow): void {
  const { arguments: given, templates, entrypoint } = effectiveSpec(spec, status?.storedWorkflowTemplateSpec);
  const inputs = templates?.find(({ name }) => name === entrypoint)?.inputs?.parameters ?? [];
  for (const { value, ...argument } of given?.parameters ?? []) {
    if (value === undefined || hasTags(value)) continue;
    const input = inputs.find(({ name }) => name === argument.name);
    const fault = valueFault(argument, value) ?? (input && valueFault(input, value));
    if (fault) throw new Refusal(fault);
  }
}

function withArguments(spec: WorkflowSpec, overrides: readonly string[]): WorkflowSpec {
  const changed = withParameters(spec, overrides);
  for (const { name, value, enum: allowed } of changed.arguments?.parameters ?? []) {
    if (value === undefined || !allowed?.length || allowed.includes(value)) continue;
    throw new Refusal(`parameter "${name}" must be one of ${allowed.join(', ')}`);
  }
  return changed;
}
