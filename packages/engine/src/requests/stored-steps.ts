import {
  isFinished,
  nodesOf,
  stepOfNode,
  stepsIn,
  storeOf,
  templateOfNode,
  type DagTask,
  type Nodes,
  type NodeStatus,
  type Template,
  type Workflow,
  type WrittenStep,
} from '@tiphys/core';
import { applyTemplateDefaults } from '@tiphys/spec';
import { plainName } from '../graph/edges.ts';
import { isOmittedAfter, isRollBack, neededOf } from './later-steps.ts';

/** A stored workflow's nodes, together with the text that they came from. */
export class StoredSteps {
  readonly workflow: Workflow;
  readonly nodes: Nodes;
  #byStep: Map<string, NodeStatus[]> | undefined;

  constructor(workflow: Workflow) {
    this.workflow = workflow;
    this.nodes = nodesOf(workflow.status);
  }

  /** With `templateDefaults` applied. */
  templateOf(node: NodeStatus): Template | undefined {
    const { spec, status } = this.workflow;
    const written = templateOfNode(this.workflow, this.nodes, node);
    return written && applyTemplateDefaults(written, (status?.storedWorkflowTemplateSpec ?? spec).templateDefaults);
  }

  stepOf(node: NodeStatus): WrittenStep | undefined {
    return stepOfNode(this.workflow, this.nodes, node);
  }

  /** The nodes of a step in one call of its template: its own, its loop's members, its attempts and its hooks. */
  nodesOf(call: NodeStatus, { name }: Pick<DagTask, 'name'>): NodeStatus[] {
    this.#byStep ??= Map.groupBy(Object.values(this.nodes), ({ boundaryID = '', name: whole }) => {
      const outer = this.nodes[boundaryID];
      return `${boundaryID} ${outer && /\.([^(.~]+)/.exec(whole.slice(plainName(outer).length))?.[1]}`;
    });
    return this.#byStep.get(`${call.id} ${name}`) ?? [];
  }

  /** In a call that goes on: whether a roll-back of this failure is under way, or a task will be omitted for it. */
  isUnresolved(failed: NodeStatus): boolean {
    const written = this.stepOf(failed);
    if (!written || isFinished(written.callerNode.phase)) return false;
    return stepsIn(written.caller).some((other) => {
      const nodes = this.nodesOf(written.callerNode, other);
      return nodes.length > 0
        ? nodes.some(({ phase }) => !isFinished(phase)) && isRollBack(other, written.step)
        : isOmittedAfter(other, written.step, failed.phase ?? 'Error');
    });
  }

  /** What steps that are yet to begin need of a node that has succeeded, and it lacks; with who needs each. */
  lackedBy(node: NodeStatus): Map<string, string> {
    const written = this.stepOf(node);
    if (!written) return new Map();
    const { step, caller, callerNode } = written;
    const needed = neededOf(step, {
      caller,
      // A step's own hooks come after it.
      isToCome: (other) => other === step || !this.nodesOf(callerNode, other).some(({ phase }) => isFinished(phase)),
      calleeOf: ({ template, templateRef, inline }) =>
        inline ?? this.templateOf({ ...node, templateName: template, templateRef }),
    });
    const { parameters = [], artifacts = [], result } = node.outputs ?? {};
    const defaulted = this.templateOf(node)?.outputs?.parameters?.filter(
      ({ valueFrom }) => valueFrom?.default !== undefined,
    );
    for (const { name } of [...parameters.filter(({ value }) => value !== undefined), ...(defaulted ?? [])])
      needed.delete(`outputs.parameters.${name}`);
    for (const { name } of artifacts.filter(storeOf)) needed.delete(`outputs.artifacts.${name}`);
    if (result !== undefined) needed.delete('outputs.result');
    if (node.podIP) needed.delete('ip');
    return needed;
  }
}
