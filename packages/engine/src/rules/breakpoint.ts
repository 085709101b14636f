// `break-before`: a step that matches waits, with its inputs, until it is resumed.
import { annotations, formatTime, nodeMatcher, SelectorError, type NodeStatus } from '@tiphys/core';
import type { Context } from './contract.ts';

type Breakpoint = (node: NodeStatus) => string | undefined;

const known = new WeakMap<Context, Breakpoint | undefined>();

/** If the workflow has a breakpoint: gives the message with which a step waits, if it must. */
export function breakpointOf(run: Context): Breakpoint | undefined {
  // An edit of the annotation makes a new engine.
  if (!known.has(run)) known.set(run, read(run.metadata('annotations')[annotations.breakBefore]?.trim()));
  return known.get(run);
}

/** It has yet to get its locks and its turn. Its time limits count from now. */
export function pastBreakpoint(now: number): Partial<NodeStatus> {
  return { message: undefined, startedAt: formatTime(now), synchronizationStatus: { waiting: 'parallelism' } };
}

function read(selector: string | undefined): Breakpoint | undefined {
  if (!selector) return undefined;
  try {
    const matches = nodeMatcher(selector);
    return (node) => (matches(node) ? 'Waiting at a breakpoint. Resume it to go on.' : undefined);
  } catch (error) {
    if (!(error instanceof SelectorError)) throw error;
    // It was spoilt after validation. To run on could start the very step that was meant.
    return () => `Waiting, since the annotation ${annotations.breakBefore} cannot be read: ${error.message}`;
  }
}
