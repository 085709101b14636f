// Makes a stored workflow decodable for clients that read straight from Kubernetes, and loses nothing of it.
import { cloneJson, isBigNumber, own } from '../json.ts';
import type { ObjectMeta } from '../kubernetes.ts';
import { argoKey } from '../labels.ts';
import { isFinished } from '../phases.ts';
import { formatPath, type Problem } from '../problems.ts';
import { undecodable } from './go-types.ts';
import { workflowSchema, type Workflow } from './resources.ts';

/** A JSON map from the path of each value that was taken out of the workflow to that value. */
export const setAsideAnnotation = argoKey('undecodable');

type Container = Record<string | number, unknown>;

export function isUndecodable({ spec, status }: Workflow): boolean {
  return undecodable(workflowSchema, { spec, status }).length > 0;
}

/**
 * The workflow with quotes where they were missing, and with its other undecodable values moved to an annotation.
 * Undefined if there is nothing to do yet: a workflow that runs still needs those values.
 */
export function madeDecodable(stored: Workflow): Workflow | undefined {
  const found = undecodable(workflowSchema, { spec: stored.spec, status: stored.status });
  const isHarmless = found.every(({ needsQuotes, path }) => needsQuotes && path[0] === 'spec');
  if (found.length === 0 || !(isHarmless || isFinished(stored.status?.phase))) return undefined;

  const workflow = cloneJson(stored);
  // From the end, so that taking an item out of a list moves none that is still to come.
  for (const { path, value, needsQuotes } of found.toReversed()) {
    const key = path.at(-1) ?? '';
    const parent = path.slice(0, -1).reduce((at, step) => at[step] as Container, workflow as unknown as Container);
    if (needsQuotes) parent[key] = isBigNumber(value) ? value.rawJSON : JSON.stringify(value);
    else if (Array.isArray(parent)) parent.splice(Number(key), 1);
    else delete parent[key];
  }

  const moved = found.filter(({ needsQuotes }) => !needsQuotes).map(({ path, value }) => [formatPath(path), value]);
  if (moved.length === 0) return workflow;
  const { annotations } = workflow.metadata;
  const earlier = own(annotations, setAsideAnnotation);
  const record = JSON.stringify({ ...Object.fromEntries(moved), ...(earlier !== undefined && { earlier }) });
  return {
    ...workflow,
    metadata: { ...workflow.metadata, annotations: { ...annotations, [setAsideAnnotation]: record } },
  };
}

/** A workflow that lacks some of what its author wrote must not run again, nor may a copy of it. */
export function setAsideProblems({ annotations }: ObjectMeta): Problem[] {
  const record = own(annotations, setAsideAnnotation);
  if (record === undefined) return [];
  const remedy = 'Put them back corrected, and remove the annotation.';
  const message = `holds values that Argo's clients cannot decode: ${record.slice(0, 200)}. ${remedy}`;
  return [{ kind: 'error', path: ['metadata', 'annotations', setAsideAnnotation], message }];
}
