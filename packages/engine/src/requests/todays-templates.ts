import {
  decode,
  formatProblems,
  goProblems,
  isRecord,
  messageOf,
  workflowSpecSchema,
  type Workflow,
  type WorkflowSpec,
  type WorkflowTemplate,
} from '@tiphys/core';
import { scopeOf, type TemplateName } from '@tiphys/spec';
import { storedReferences } from '../restrictions/reload.ts';

/** WorkflowTemplates and ClusterWorkflowTemplates by scope. One that does not exist has neither field. */
export type TodaysTemplates = ReadonlyMap<string, { spec?: WorkflowSpec; fault?: string }>;

const mostResources = 200;

/** Reads those of which the workflow has a copy and, for a refresh, all that they may lead to now. It never rejects. */
export async function readTemplates(
  { spec, status = {} }: Workflow,
  refreshes: boolean | undefined,
  read: (name: TemplateName) => Promise<WorkflowTemplate | undefined>,
): Promise<TodaysTemplates> {
  const found = new Map<string, { spec?: WorkflowSpec; fault?: string }>();
  async function visit({ name, clusterScope = false }: Partial<TemplateName>): Promise<void> {
    const scope = scopeOf({ name, clusterScope });
    if (typeof name !== 'string' || name.includes('{{') || found.has(scope) || found.size >= mostResources) return;
    const entry: { spec?: WorkflowSpec; fault?: string } = {};
    found.set(scope, entry);
    try {
      const resource = await read({ name, clusterScope });
      entry.spec = resource && decoded(resource.spec);
    } catch (error) {
      entry.fault = messageOf(error);
    }
    if (refreshes) await Promise.all(referencesIn(entry.spec).map(visit));
  }
  const own = isRecord(spec) ? [spec.workflowTemplateRef ?? [], ...(refreshes ? referencesIn(spec) : [])].flat() : [];
  await Promise.all([...own, ...storedReferences(status)].map(visit));
  return found;
}

function decoded(spec: unknown): WorkflowSpec {
  const { value, problems } = decode(workflowSpecSchema, spec, ['spec']);
  problems.push(...goProblems(workflowSpecSchema, value, ['spec']));
  if (problems.length > 0) throw new Error(`it is malformed: ${formatProblems(problems)}`);
  return value;
}

function referencesIn(value: unknown): Partial<TemplateName>[] {
  if (Array.isArray(value)) return value.flatMap(referencesIn);
  if (!isRecord(value)) return [];
  return [...(isRecord(value.templateRef) ? [value.templateRef] : []), ...Object.values(value).flatMap(referencesIn)];
}
