import { hashIn, type ChunkSummary } from './chunks.ts';
import { nameHash } from './names.ts';
import { didYouMean } from './problems.ts';
import type { NodeStatus } from './schema/status.ts';
import { endsWithSteps, parseStepPath } from './step-path.ts';
import { parseFieldSelector, SelectorError } from './selectors.ts';

type Reader = (node: NodeStatus) => string | undefined;

const fields = new Map<string, Reader>([
  ['id', (node) => node.id],
  ['name', (node) => node.name],
  ['displayName', (node) => node.displayName],
  ['templateName', (node) => node.templateName ?? node.templateRef?.template],
  ['phase', (node) => node.phase],
  ['templateRef.name', (node) => node.templateRef?.name],
  ['templateRef.template', (node) => node.templateRef?.template],
]);

function readerOf(field: string, selector: string): Reader {
  const parameter = /^inputs\.parameters\.(.+)\.value$/.exec(field)?.[1];
  if (parameter) return (node) => node.inputs?.parameters?.find(({ name }) => name === parameter)?.value;
  const reader = fields.get(field);
  if (reader) return reader;
  throw new SelectorError(selector, `nodes have no field "${field}".${didYouMean(field, ['step', ...fields.keys()])}`);
}

function testOf(field: string, value: string, selector: string): (node: NodeStatus) => boolean {
  if (field !== 'step') {
    const read = readerOf(field, selector);
    return (node) => (read(node) ?? '') === value;
  }
  const wanted = parseStepPath(value);
  if (wanted.length === 0) throw new SelectorError(selector, 'write a step as NAME, OUTER.NAME or NAME(INDEX:ITEM)');
  return ({ type, name }) => type !== 'StepGroup' && endsWithSteps(parseStepPath(name.replace(/~{1,9}$/, '')), wanted);
}

/** Turns a `nodeFieldSelector` into a test. The empty selector matches every node. Throws `SelectorError`. */
export function nodeMatcher(selector = ''): (node: NodeStatus) => boolean {
  const terms = parseFieldSelector(selector).map(({ field, value, negated }) => ({
    holds: testOf(field, value, selector),
    negated,
  }));
  return (node) => terms.every(({ holds, negated }) => holds(node) !== negated);
}

/** False only if no node of the chunk can match. Throws `SelectorError`. */
export function mayHoldMatch({ ids, phases }: ChunkSummary, selector = ''): boolean {
  return parseFieldSelector(selector).every(({ field, value, negated }) => {
    if (field === 'phase') return phases.some((phase) => (phase === value) !== negated);
    if (negated || (field !== 'id' && field !== 'name')) return true;
    return ids.includes((field === 'id' ? hashIn(value) : Number(nameHash(value))) ?? -1);
  });
}

/** The selector for the steps of this name, as `tiphys plan` writes it. */
export function stepSelector(step: string): string {
  return `step=${step.replaceAll(/[\\,=]/g, String.raw`\$&`)}`;
}
