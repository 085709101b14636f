import { apiVersion, labels, type Workflow } from '@tiphys/core';
import type { Submission } from './submission.ts';

type TemplateKind = Submission['templates'][number]['kind'];

/** The names that kubectl and `argo submit --from` take. */
const kindsByName: Record<string, TemplateKind> = {
  workflowtemplate: 'WorkflowTemplate',
  workflowtemplates: 'WorkflowTemplate',
  wftmpl: 'WorkflowTemplate',
  clusterworkflowtemplate: 'ClusterWorkflowTemplate',
  clusterworkflowtemplates: 'ClusterWorkflowTemplate',
  cwftmpl: 'ClusterWorkflowTemplate',
};

/** What `run` submits: the file's Workflows, or else one of the template that `from` names or that stands alone. */
export function workflowsToRun(
  { workflows, templates }: Submission,
  from: string | undefined,
  namespace: string,
): Workflow[] {
  if (workflows.length > 0) {
    if (from) throw new Error('the file holds a Workflow, and --from names a template. Leave one out.');
    return workflows;
  }
  const { kind, name } = from ? parseReference(from) : onlyTemplate(templates);
  const inFile = templates.find((each) => each.kind === kind && each.template.metadata.name === name)?.template;
  const clusterScope = kind === 'ClusterWorkflowTemplate' || undefined;
  const metadata = {
    generateName: `${name}-`,
    namespace: inFile?.metadata.namespace ?? namespace,
    labels: { [clusterScope ? labels.clusterWorkflowTemplate : labels.workflowTemplate]: name },
  };
  return [{ apiVersion, kind: 'Workflow', metadata, spec: { workflowTemplateRef: { name, clusterScope } } }];
}

export function parseReference(text: string): { kind: TemplateKind; name: string } {
  const [, given = '', name = ''] = /^([^/]+)\/([^/]+)$/.exec(text) ?? [];
  const kind = Object.hasOwn(kindsByName, given.toLowerCase()) ? kindsByName[given.toLowerCase()] : undefined;
  if (kind) return { kind, name };
  throw new Error(`--from is "${text}", but must be workflowtemplate/NAME or clusterworkflowtemplate/NAME.`);
}

function onlyTemplate(templates: Submission['templates']): { kind: TemplateKind; name: string } {
  const found = templates.map(({ kind, template }) => ({ kind, name: template.metadata.name ?? '' }));
  const [only] = found;
  if (!only) throw new Error('the file holds no Workflow and no template.');
  if (found.length === 1) return only;
  const choices = found.map(({ kind, name }) => `${kind.toLowerCase()}/${name}`).join(', ');
  throw new Error(`the file holds several templates and no Workflow. Choose one with --from: ${choices}.`);
}
