// A repair of a running workflow begins a new run, as a retry does. The steps that it leaves at work are carried over:
// their pods and tasks keep the number of the run that began them. All else of an earlier run is superseded.
//
// It is stored as an annotation, `<uid>/<JSON>`, which counts only for the run that it names.
import {
  annotations,
  decode,
  isFinished,
  parseJson,
  runNumber,
  schemas,
  type Infer,
  type KubernetesObject,
  type NodeStatus,
  type Workflow,
} from '@tiphys/core';
import { isWork } from '../graph/edges.ts';
import { Signal, type Process } from './scheduler.ts';

const { flag, integer, map, struct, text } = schemas;
const storedSchema = struct({ review: flag, stopping: flag, carried: map(text) }, { run: integer, since: integer });

export class Repair {
  /** The run in which the workflow last started. */
  readonly since: number;
  /** Parameters or templates have changed, and the decisions that rest on them are yet to be taken again. */
  owesReview: boolean;
  /** Superseded steps may still be at work. They keep their locks, and no step starts, until they have ceased. */
  isStopping: boolean;
  #holdsStarts: boolean;
  readonly #uid: string | undefined;
  readonly #run: number;
  readonly #nameLength: number;
  /** By the hash in a node's ID. */
  readonly #carried = new Map<number, number>();
  readonly #ceased = new Signal();

  constructor(workflow: Pick<Workflow, 'metadata' | 'status'>) {
    const stored = read(workflow);
    this.#uid = workflow.metadata.uid;
    this.#run = runNumber(workflow);
    this.#nameLength = workflow.metadata.name?.length ?? 0;
    this.since = stored?.since ?? this.#run;
    this.owesReview = stored?.review === true;
    this.isStopping = stored?.stopping === true && !isFinished(workflow.status?.phase);
    this.#holdsStarts = this.isStopping;
    for (const [run, keys] of Object.entries(stored?.carried ?? {})) {
      for (const key of unpack(keys)) this.#carried.set(key, Number(run));
    }
  }

  /** The run that the node's pod or task belongs to. */
  runOf(nodeId: string): number {
    return (this.#carried.size > 0 ? this.#carried.get(this.#keyOf(nodeId)) : undefined) ?? this.#run;
  }

  /** The node has gone, or starts afresh. */
  supersede(node: NodeStatus): void {
    this.#carried.delete(this.#keyOf(node.id));
    if (this.owesReview && !isFinished(node.phase)) this.isStopping = this.#holdsStarts = true;
  }

  /** From `isStopping` on, until its end is stored. */
  get holdsStarts(): boolean {
    return this.#holdsStarts;
  }

  allowStarts(): void {
    this.#holdsStarts = false;
    this.#ceased.notify();
  }

  *untilCeased(): Process {
    while (this.#holdsStarts) yield [this.#ceased];
  }

  /** As it should be stored with these nodes. A workflow that was never repaired has none. */
  annotationFor(nodes: Iterable<NodeStatus>): Record<string, string> | undefined {
    return this.since < this.#run ? this.annotationOfRun(this.#run, nodes) : undefined;
  }

  /** For the run into which these nodes are carried. */
  annotationOfRun(run: number, nodes: Iterable<NodeStatus>): Record<string, string> {
    const atWork = Iterator.from(nodes).filter((node) => isAtWork(node) && this.runOf(node.id) < run);
    const byRun = Map.groupBy(atWork, ({ id }) => this.runOf(id));
    const carried = Array.from(byRun, ([of, each]) => [of, pack(each.map(({ id }) => this.#keyOf(id)))] as const);
    const stored: Infer<typeof storedSchema> = {
      run,
      since: this.since,
      review: this.owesReview || undefined,
      stopping: this.isStopping || undefined,
      carried: Object.fromEntries(carried),
    };
    return { [annotations.repair]: `${this.#uid}/${JSON.stringify(stored)}` };
  }

  #keyOf(nodeId: string): number {
    return Number(nodeId.slice(this.#nameLength + 1));
  }
}

/** Whether the node may have a pod or a task that has not ended. */
export function isAtWork(node: NodeStatus): boolean {
  return isWork(node) && !isFinished(node.phase) && node.type !== 'Container' && node.type !== 'Suspend';
}

function read(workflow: KubernetesObject): Infer<typeof storedSchema> | undefined {
  const [uid, json = ''] = workflow.metadata.annotations?.[annotations.repair]?.split('/') ?? [];
  if (uid !== workflow.metadata.uid) return undefined;
  try {
    const { value, problems } = decode(storedSchema, parseJson(json));
    return problems.length === 0 && value.run === runNumber(workflow) ? value : undefined;
  } catch {
    // Anyone may edit an annotation. Without this one, the steps that it named count as lost.
    return undefined;
  }
}

/** The gaps between the sorted numbers, which take five bytes for each of 15,000 steps. */
function pack(keys: number[]): string {
  const sorted = keys.toSorted((a, b) => a - b);
  return sorted.map((key, index) => (key - (sorted[index - 1] ?? 0)).toString(36)).join(' ');
}

function unpack(packed: string): number[] {
  let key = 0;
  return packed.split(' ').map((gap) => (key += Number.parseInt(gap, 36)));
}
