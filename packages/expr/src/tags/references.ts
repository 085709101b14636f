import { ExpressionError } from '../errors.ts';
import { checkExpression, expressionReferences, type Reference } from '../lang/inspect.ts';
import { type CompoundTag, scan, type SimpleTag } from './scan.ts';
import { spliceExpression } from './splice.ts';

/** Stands for the value of a tag inside another tag, which is not known yet. */
const PLACEHOLDER = '__tag__';

/**
 * The variables that a text's tags mention. A name that an inner tag completes is given as far as it is constant,
 * like a map in an expression: `{{tasks.{{item}}.id}}` mentions `tasks` and `item`.
 * An expression that does not parse mentions nothing; `checkTags` reports it.
 */
export function referencesIn(text: string): Reference[] {
  if (!text.includes('{{')) return [];
  return scan(text).flatMap((part) => {
    if (typeof part === 'string') return [];
    if (part.kind === 'simple') return [simpleReference(part)];
    const inner = part.body.filter((piece) => typeof piece !== 'string').map(simpleReference);
    return [...outerReferences(part), ...inner];
  });
}

/** The names in a text's plain tags, without those inside other tags. */
export function plainTagsIn(text: string): string[] {
  return scan(text).flatMap((part) => (typeof part !== 'string' && part.kind === 'simple' ? part.name : []));
}

/** Throws `ExpressionError` for the first expression tag that could never be evaluated. */
export function checkTags(text: string): void {
  if (!text.includes('{{=')) return;
  for (const part of scan(text)) {
    if (typeof part !== 'string' && part.kind === 'expression') checkExpression(sourceOf(part));
  }
}

/** The variable's name, if the text is exactly one simple tag. */
export function soleTag(text: string): string | undefined {
  if (!text.startsWith('{{')) return undefined;
  const [first, second] = scan(text);
  return typeof first === 'object' && first.kind === 'simple' && second === undefined ? first.name : undefined;
}

function simpleReference({ name, offset }: SimpleTag): Reference {
  return { name, offset, inExpression: false, optional: false };
}

function sourceOf(tag: CompoundTag): string {
  return spliceExpression(tag.body, () => PLACEHOLDER);
}

function outerReferences(tag: CompoundTag): Reference[] {
  if (tag.kind === 'nested') {
    const name = constantPart(tag.body.map((piece) => (typeof piece === 'string' ? piece : PLACEHOLDER)).join(''));
    return name ? [{ name, offset: tag.offset, inExpression: true, optional: false }] : [];
  }
  try {
    return expressionReferences(sourceOf(tag)).map((reference) => ({
      ...reference,
      name: constantPart(reference.name),
      offset: tag.body.length === 1 ? tag.offset + '{{='.length + reference.offset : tag.offset,
    }));
  } catch (error) {
    if (error instanceof ExpressionError) return [];
    throw error;
  }
}

function constantPart(name: string): string {
  const at = name.indexOf(PLACEHOLDER);
  return at < 0 ? name : name.slice(0, Math.max(0, name.lastIndexOf('.', at))).trim();
}
