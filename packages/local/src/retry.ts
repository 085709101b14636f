import { isFinished, type RequestOptions, type Workflow, type WorkflowSpec } from '@tiphys/core';
import { applyRequest, readTemplates } from '@tiphys/engine';
import { checkFit } from '@tiphys/engine/offline';
import { effectiveSpec } from '@tiphys/spec';
import { LocalRun, type LocalRunOptions } from './local-run.ts';

/** The stored workflow after a retry, under the spec and the templates that the files have now. Throws the refusal. */
export async function retriedWorkflow(
  stored: Workflow,
  edited: WorkflowSpec,
  options: RequestOptions<'retry'>,
  setting: LocalRunOptions,
): Promise<Workflow> {
  const { sources } = setting;
  const ended = isFinished(stored.status?.phase) ? stored : await terminated(stored, setting);
  const spec = edited.workflowTemplateRef
    ? edited
    : effectiveSpec(edited, undefined, sources.config.workflowDefaults?.spec);
  const changed = { ...ended, spec: { ...spec, suspend: undefined } };
  const templates = await readTemplates(changed, true, async (name) => sources.getTemplate(name));
  const request = { kind: 'retry', options: { ...options, refreshTemplates: true } } as const;
  const config = { workflowDefaults: sources.config.workflowDefaults };
  const { workflow } = applyRequest(changed, request, Date.now(), { config, templates });
  // The request has checked the kept nodes against other resources' templates. The workflow's own have changed too.
  const { storedTemplates, storedWorkflowTemplateSpec } = ended.status ?? {};
  checkFit(
    { ...workflow, spec: ended.spec, status: { ...workflow.status, storedTemplates, storedWorkflowTemplateSpec } },
    workflow,
  );
  return workflow;
}

/** The process that ran it has died, and its steps with it. */
function terminated(stored: Workflow, setting: LocalRunOptions): Promise<Workflow> {
  return new LocalRun({ ...stored, spec: { ...stored.spec, shutdown: 'Terminate' } }, setting).run();
}
