import { cached } from '../cache.ts';

/** `{{name}}`. */
export interface SimpleTag {
  readonly kind: 'simple';
  /** The tag as written, braces included. */
  readonly raw: string;
  readonly offset: number;
  readonly name: string;
}

/** `{{a.{{b}}}}` or `{{=…}}`. `body` is what stands between the braces, after any `=`. */
export interface CompoundTag {
  readonly kind: 'nested' | 'expression';
  readonly raw: string;
  readonly offset: number;
  readonly body: readonly (string | SimpleTag)[];
}

export type Part = string | SimpleTag | CompoundTag;

const TAG = /\{\{[^{}]*(?:\{\{(?!=)[^{}]*\}\}[^{}]*)*\}\}/y;
const INNER_TAG = /\{\{(?!=)[^{}]*\}\}/g;
const BRACE_OR_STRING = /[{}]|"[^"\\]*(?:\\[^][^"\\]*)*"?|'[^'\\]*(?:\\[^][^'\\]*)*'?|`[^`]*`?/g;

/** Splits a text into plain pieces and tags. Braces that form no tag are plain text. */
export const scan = cached((text): readonly Part[] => {
  const parts: Part[] = [];
  const endOfExpression = expressionEnds(text);
  let done = 0;
  for (let offset = text.indexOf('{{'); offset >= 0; offset = text.indexOf('{{', Math.max(done, offset + 1))) {
    const isExpression = text[offset + 2] === '=';
    const end = isExpression ? endOfExpression(offset) : endOfTag(text, offset);
    if (end === undefined) continue;
    if (offset > done) parts.push(text.slice(done, offset));
    const raw = text.slice(offset, end);
    if (isExpression) parts.push({ kind: 'expression', raw, offset, body: split(raw.slice(3, -2), offset + 3) });
    else if (raw.includes('{{', 2))
      parts.push({ kind: 'nested', raw, offset, body: split(raw.slice(2, -2), offset + 2) });
    else parts.push(simpleTag(raw, offset));
    done = end;
  }
  if (done < text.length) parts.push(text.slice(done));
  return parts;
});

function simpleTag(raw: string, offset: number): SimpleTag {
  return { kind: 'simple', raw, offset, name: raw.slice(2, -2).trim() };
}

function split(body: string, offset: number): (string | SimpleTag)[] {
  const parts: (string | SimpleTag)[] = [];
  let done = 0;
  for (const { 0: raw, index } of body.matchAll(INNER_TAG)) {
    parts.push(body.slice(done, index), simpleTag(raw, offset + index));
    done = index + raw.length;
  }
  return [...parts, body.slice(done)];
}

function endOfTag(text: string, offset: number): number | undefined {
  TAG.lastIndex = offset;
  return TAG.test(text) ? TAG.lastIndex : undefined;
}

/**
 * An expression ends at the first `}}` outside its own strings and braces. If those never balance it ends at the
 * first `}}` of all, and so do the ones after it, which keeps the scan linear.
 */
function expressionEnds(text: string): (offset: number) => number | undefined {
  const lastClose = text.lastIndexOf('}}');
  let balanced = true;
  return (offset) => {
    if (offset > lastClose) return undefined;
    BRACE_OR_STRING.lastIndex = offset + 3;
    let depth = 0;
    while (balanced) {
      const match = BRACE_OR_STRING.exec(text);
      if (!match) balanced = false;
      else if (match[0] === '{') depth++;
      else if (match[0] === '}' && depth > 0) depth--;
      else if (text.startsWith('}}', match.index)) return match.index + 2;
    }
    return text.indexOf('}}', offset) + 2;
  };
}
