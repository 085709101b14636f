import { isChunk, isFinished, type NodeStatus, type Template, type WorkflowStep } from '@tiphys/core';
import type { Value, Variables } from '@tiphys/expr';
import { isSettled, membersOf } from '../graph/edges.ts';
import { StepError } from '../step-error.ts';
import { isLoop } from './items.ts';
import type { Readers } from './lazy-variables.ts';
import type { WithLibrary } from './library.ts';
import { fanInReaders, loopReaders, nodeReaders } from './step-variables.ts';

export interface Sibling {
  step: WorkflowStep;
  nodeName: string;
  /** The node whose children are the members of the step's loop. */
  groupName: string;
}

/** The steps or tasks of a template by name, for the call whose node has the given name. */
export function siblingsIn({ steps = [], dag }: Template, callName: string): Map<string, Sibling> {
  const tasks = dag?.tasks.map((step) => ({
    step,
    nodeName: `${callName}.${step.name}`,
    groupName: `${callName}.${step.name}`,
  }));
  const siblings =
    tasks ??
    steps.flatMap((group, index) =>
      group.map((step) => ({
        step,
        nodeName: `${callName}[${index}].${step.name}`,
        groupName: `${callName}[${index}]`,
      })),
    );
  return new Map(siblings.map((sibling) => [sibling.step.name, sibling]));
}

/** The `steps.*` or `tasks.*` variables of one template call, read from the nodes when asked for. */
export class Siblings implements Variables {
  readonly #run: WithLibrary;
  readonly #root: string;
  readonly #scope: string;
  readonly #siblings: ReadonlyMap<string, Sibling>;
  readonly #endedLoops = new Map<string, Readers>();

  constructor(run: WithLibrary, root: 'steps' | 'tasks', scope: string, siblings: ReadonlyMap<string, Sibling>) {
    this.#run = run;
    this.#root = `${root}.`;
    this.#scope = scope;
    this.#siblings = siblings;
  }

  get(name: string): Value | undefined {
    const [step, rest] = this.#split(name);
    return rest === undefined ? undefined : this.#readersOf(step)?.get(rest)?.();
  }

  *namesUnder(prefix: string): Iterable<string> {
    const [named, rest] = this.#split(prefix);
    const steps = prefix === '' || prefix === this.#root ? this.#siblings.keys() : [named];
    for (const step of steps) {
      for (const name of this.#readersOf(step)?.keys() ?? []) {
        if (name.startsWith(rest ?? '')) yield `${this.#root}${step}.${name}`;
      }
    }
  }

  /** A retried step is read through its last attempt. */
  readersOfNode(node: NodeStatus, step: WorkflowStep): Readers {
    const attempt = node.type === 'Retry' ? membersOf(this.#run.nodes.byId, node).at(-1) : undefined;
    const read = attempt ? { ...attempt, phase: node.phase, startedAt: node.startedAt } : node;
    return nodeReaders(read, this.#templateOf(step), () => this.#run.journal.decided('racingValueRead'));
  }

  /** The nodes of a step's loop, in the order of their items once all have settled. */
  membersOf({ nodeName, groupName }: Sibling): NodeStatus[] {
    const group = this.#run.nodes.find(groupName);
    return (group ? membersOf(this.#run.nodes.byId, group) : []).filter(({ name }) => name.startsWith(`${nodeName}(`));
  }

  #split(name: string): [step: string, rest: string | undefined] {
    const dot = name.startsWith(this.#root) ? name.indexOf('.', this.#root.length) : -1;
    return dot < 0 ? ['', undefined] : [name.slice(this.#root.length, dot), name.slice(dot + 1)];
  }

  #readersOf(name: string): Readers | undefined {
    const sibling = this.#siblings.get(name);
    if (!sibling) return undefined;
    if (isLoop(sibling.step)) return this.#endedLoops.get(name) ?? this.#readersOfLoop(sibling);
    const node = this.#run.nodes.find(sibling.nodeName);
    return node && this.readersOfNode(node, sibling.step);
  }

  #readersOfLoop(sibling: Sibling): Readers | undefined {
    const { nodes } = this.#run;
    const node = nodes.find(sibling.nodeName) ?? nodes.find(sibling.groupName);
    if (!isSettled(node)) return undefined;
    const members = this.membersOf(sibling);
    const whole = nodeReaders(node, undefined, () => this.#run.journal.decided('racingValueRead'));
    const template = this.#templateOf(sibling.step);
    // A loop over nothing has an empty folder, and one that never ran has none.
    const artifacts = members.length > 0 || node.phase === 'Skipped' ? fanInReaders(members, template) : [];
    const readers = new Map([...whole, ...loopReaders(members, template), ...artifacts]);
    if (members.some(isChunk))
      for (const name of readers.keys()) if (name.startsWith('outputs.')) readers.set(name, () => notKept(sibling));
    if (members.every((member) => isFinished(member.phase))) this.#endedLoops.set(sibling.step.name, readers);
    return readers;
  }

  #templateOf(step: WorkflowStep): Template | undefined {
    return this.#run.library.find(step, this.#scope)?.template;
  }
}

/** For a reader that came with a retry, or whose name only the run could tell. */
function notKept({ step }: Sibling): never {
  throw new StepError(
    `the outputs of the loop "${step.name}" cannot be read, since its members have moved to the database. Name them in a tag of its template, and run the loop again.`,
  );
}
