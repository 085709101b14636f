import type { Arguments, ControllerConfig, Inputs, NodeStatus, NodeType, Template } from '@tiphys/core';
import type { Environment, Variables } from '@tiphys/expr';
import type { Boundary } from '../kinds/boundary.ts';
import type { Applicant } from '../run/budget.ts';
import type { Guard } from '../run/guard.ts';
import type { Outcome } from '../run/node-tree.ts';
import type { Run } from '../run/run.ts';
import type { Order, Process } from '../run/scheduler.ts';
import type { Target } from '../spec/library.ts';

/** One use of a template: the entry point, a step, a loop's member or a hook. */
export interface CallSite {
  /** The name of its node. */
  name: string;
  parents: readonly NodeStatus[];
  boundary?: Boundary;
  target: Target;
  /** Evaluated if the node has no inputs yet, and for an attempt, which adds to the variables that they read. */
  arguments(extend?: (variables: Variables) => Variables): Arguments;
  /** What the template sees besides its inputs: the globals, and for an inline template all that its step sees. */
  variables: Variables;
  order: Order;
  hooked?: boolean;
  /** Part of an exit handler, so it outlives Stop and the workflow's deadline. */
  onExit: boolean;
  captureResult?: boolean;
  /** Whether that result is sure to be read. */
  needsResult?: boolean;
  isOfLoop?: boolean;
}

/** One attempt at a template, as its kind gets it. Its node exists, and it may start. */
export interface Work {
  run: Run;
  site: CallSite;
  node: NodeStatus;
  /** As written, tags and all, but for the names of its members. */
  template: Template;
  scope: string;
  inputs: Inputs | undefined;
  env: Environment;
  guard: Guard;
  /** Earlier attempts, oldest first. */
  earlier: readonly NodeStatus[];
  /** The daemon is ready, so later steps may start. */
  onDaemoned(): void;
}

/** A kind of template. Retries, locks, memoization, limits and deadlines are applied around it. */
export interface Kind {
  nodeType(config: ControllerConfig): NodeType;
  /** `pod` counts against the workflow's `parallelism` and its caller's, `step` against its caller's alone. */
  occupies: 'pod' | 'step' | 'nothing';
  /** Whether it only holds other nodes. It then has no deadline of its own: its members are ended instead. */
  holdsSteps?: boolean;
  perform(work: Work): Process<Outcome>;
}

export function applicantOf({ name, hooked, boundary }: Pick<CallSite, 'name' | 'hooked' | 'boundary'>): Applicant {
  return { name, isInHook: hooked === true || boundary?.isInHook === true };
}

/** The fields of a node that say which template it stands for. */
export function siteFields(
  run: Run,
  { target, boundary, hooked }: Pick<CallSite, 'target' | 'boundary' | 'hooked'>,
): Partial<NodeStatus> {
  return {
    templateName: target.template || undefined,
    templateRef: target.templateRef,
    templateScope: boundary?.scope ?? run.library.localScope,
    nodeFlag: hooked ? { hooked } : undefined,
  };
}
