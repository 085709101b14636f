import { didYouMean, parseFieldSelector, type NodeStatus } from '@tiphys/core';
import { Refusal } from './refusal.ts';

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

function readerOf(field: string): Reader {
  const parameter = /^inputs\.parameters\.(.+)\.value$/.exec(field)?.[1];
  if (parameter) return (node) => node.inputs?.parameters?.find(({ name }) => name === parameter)?.value;
  const reader = fields.get(field);
  if (reader) return reader;
  throw new Refusal(`nodeFieldSelector: nodes have no field "${field}".${didYouMean(field, fields.keys())}`);
}

/** Turns a `nodeFieldSelector` into a test. The empty selector matches every node. */
export function nodeMatcher(selector: string | undefined): (node: NodeStatus) => boolean {
  const terms = parseFieldSelector(selector ?? '').map((term) => ({ ...term, read: readerOf(term.field) }));
  return (node) => terms.every(({ read, value, negated }) => ((read(node) ?? '') === value) !== negated);
}
