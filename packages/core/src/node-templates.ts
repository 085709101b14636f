import { own } from './json.ts';
import type { Workflow } from './schema/resources.ts';
import type { Nodes, NodeStatus } from './schema/status.ts';
import type { Template } from './schema/templates.ts';

/** A resource step is stored as `Plugin` by default, because released Argo clients know no `ResourceMonitor`. */
export function isResourceMonitor(workflow: Workflow, nodes: Nodes, node: NodeStatus): boolean {
  if (node.type !== 'Plugin') return node.type === 'ResourceMonitor';
  return templateOfNode(workflow, nodes, node)?.resource !== undefined;
}

/** Whether the step waits for somebody: it is suspended with no duration, or it asks for outputs. */
export function awaitsApproval(workflow: Workflow, nodes: Nodes, node: NodeStatus): boolean {
  if (node.type !== 'Suspend' || node.phase !== 'Running') return false;
  const asks = node.outputs?.parameters?.some(({ valueFrom }) => valueFrom?.supplied);
  return asks === true || !templateOfNode(workflow, nodes, node)?.suspend?.duration;
}

/** The template that a node ran, as the workflow stores it. */
export function templateOfNode(workflow: Workflow, nodes: Nodes, node: NodeStatus): Template | undefined {
  const { spec, status } = workflow;
  const { templateRef, templateName, templateScope = 'local/' } = node;
  if (templateRef) {
    const { clusterScope, name, template } = templateRef;
    return own(status?.storedTemplates, `${clusterScope ? 'cluster' : 'namespaced'}/${name}/${template}`);
  }
  if (!templateName) return inlineTemplateOf(workflow, nodes, node);
  if (!templateScope.startsWith('local/')) return own(status?.storedTemplates, `${templateScope}/${templateName}`);
  return (status?.storedWorkflowTemplateSpec ?? spec).templates?.find(({ name }) => name === templateName);
}

/** It is written in the caller's template, under the step name that follows the caller's in the node's name. */
function inlineTemplateOf(workflow: Workflow, nodes: Nodes, node: NodeStatus): Template | undefined {
  const caller = own(nodes, node.boundaryID ?? '');
  if (!caller || caller.name.length >= node.name.length) return undefined;
  const stepName = /\.([^(]+)/.exec(node.name.slice(caller.name.length))?.[1];
  const { steps = [], dag } = templateOfNode(workflow, nodes, caller) ?? {};
  return [...steps.flat(), ...(dag?.tasks ?? [])].find(({ name }) => name === stepName)?.inline;
}
