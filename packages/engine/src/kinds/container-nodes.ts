import { isFinished, type NodeStatus } from '@tiphys/core';
import { plainName } from '../graph/edges.ts';
import type { PodVerdict } from '../pod/contract.ts';
import type { Work } from '../rules/contract.ts';
import type { Outcome } from '../runtime/node-store.ts';

/** The nodes that show the members of a container set. Other pods have none. */
export class ContainerNodes {
  readonly #work: Work;
  readonly #nodes = new Map<string, NodeStatus>();

  constructor(work: Work) {
    this.#work = work;
    for (const { name } of work.template.containerSet?.containers ?? []) this.#ensure(name, 0);
  }

  update({ containers }: PodVerdict): void {
    const { nodes } = this.#work.run;
    for (const [name, { phase, message, finishedAt }] of containers ?? []) {
      const node = this.#nodes.get(name);
      if (!node || isFinished(node.phase)) continue;
      if (isFinished(phase)) nodes.finish(node, { phase, message, finishedAt });
      else nodes.update(node, { phase, message });
    }
  }

  /** Members that have not ended by themselves end as their pod did. */
  finish({ phase, message }: Outcome): void {
    for (const node of this.#nodes.values())
      if (!isFinished(node.phase)) this.#work.run.nodes.finish(node, { phase, message });
  }

  #ensure(name: string, depth: number): NodeStatus {
    const { run, node: pod, template } = this.#work;
    const containers = template.containerSet?.containers ?? [];
    const nodeName = `${plainName(pod)}.${name}`;
    let node = run.nodes.find(nodeName);
    if (!node) {
      // The depth bounds a cycle in a template that validation never saw.
      const dependencies = depth < containers.length ? containers.find((each) => each.name === name)?.dependencies : [];
      const parents = dependencies?.length ? dependencies.map((each) => this.#ensure(each, depth + 1)) : [pod];
      const { templateName, templateRef, templateScope } = pod;
      const fields = { type: 'Container', phase: 'Pending', templateName, templateRef, templateScope } as const;
      node = run.nodes.find(nodeName) ?? run.nodes.add({ name: nodeName, parents, boundary: pod }, fields);
    }
    this.#nodes.set(name, node);
    return node;
  }
}
