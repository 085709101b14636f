import { isAtBreakpoint } from './holds.ts';
import { own } from './json.ts';
import type { Workflow } from './schema/resources.ts';
import type { Nodes, NodeStatus } from './schema/status.ts';
import type { DagTask, Template } from './schema/templates.ts';

/** A resource step is stored as `Plugin` by default, because released Argo clients know no `ResourceMonitor`. */
export function isResourceMonitor(workflow: Workflow, nodes: Nodes, node: NodeStatus): boolean {
  if (node.type !== 'Plugin') return node.type === 'ResourceMonitor';
  return templateOfNode(workflow, nodes, node)?.resource !== undefined;
}

/** Whether the step waits for somebody: it is at a breakpoint, it is suspended with no duration, or it asks for outputs. */
export function awaitsApproval(workflow: Workflow, nodes: Nodes, node: NodeStatus): boolean {
  if (isAtBreakpoint(node)) return true;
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
  if (!templateName) return stepOfNode(workflow, nodes, node)?.step.inline;
  if (!templateScope.startsWith('local/')) return own(status?.storedTemplates, `${templateScope}/${templateName}`);
  return (status?.storedWorkflowTemplateSpec ?? spec).templates?.find(({ name }) => name === templateName);
}

/** A step or task, in the template that it is written in. */
export interface WrittenStep {
  step: DagTask;
  caller: Template;
  callerNode: NodeStatus;
}

/** The step that a node belongs to. Its name follows the caller's in the node's name. */
export function stepOfNode(workflow: Workflow, nodes: Nodes, node: NodeStatus): WrittenStep | undefined {
  const callerNode = own(nodes, node.boundaryID ?? '');
  if (!callerNode || callerNode.name.length >= node.name.length) return undefined;
  const stepName = /\.([^(.~]+)/.exec(node.name.slice(callerNode.name.length))?.[1];
  const caller = templateOfNode(workflow, nodes, callerNode) ?? {};
  const step = stepsIn(caller).find(({ name }) => name === stepName);
  return step && { step, caller, callerNode };
}

export function stepsIn({ steps = [], dag }: Template): DagTask[] {
  return dag?.tasks ?? steps.flat();
}
