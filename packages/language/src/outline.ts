// A text as it stands in an editor: what can be made of its documents, and where each of their words is.
import { isRecord, limits, own, type Path } from '@tiphys/core';
import { isAlias, isMap, isScalar, isSeq, parseAllDocuments, type Scalar } from 'yaml';

export interface Span {
  start: number;
  end: number;
}

/** A scalar, less its quotes. What an alias repeats is a word only where its anchor is. */
export interface Word extends Span {
  /** A key has the path of its value. */
  path: Path;
  isKey: boolean;
  value: string;
}

export interface Document {
  /** Every scalar in it is a string. */
  value: unknown;
  words: Word[];
}

export interface Outline {
  documents: Document[];
  hasErrors: boolean;
}

export function outlineOf(text: string): Outline {
  const parsed =
    text.length > limits.fileBytes
      ? []
      : [...parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false })];
  return {
    documents: parsed.map(({ contents }) => documentOf(contents)),
    hasErrors: parsed.some(({ errors }) => errors.length > 0),
  };
}

function documentOf(contents: unknown): Document {
  const words: Word[] = [];
  const anchors = new Map<string, unknown>();

  function note({ range, type, value }: Scalar, path: Path, isKey: boolean): string {
    const [start = 0, end = 0] = range ?? [];
    const quote = Number(type?.startsWith('QUOTE') ?? false);
    const text = typeof value === 'string' ? value : '';
    words.push({ start: start + quote, end: end - quote, path: isKey ? [...path, text] : path, isKey, value: text });
    return text;
  }

  function read(node: unknown, path: Path): unknown {
    if (isAlias(node)) return anchors.get(node.source);
    if (path.length > limits.documentDepth || !(isScalar(node) || isSeq(node) || isMap(node))) return undefined;
    let value: unknown;
    if (isScalar(node)) value = note(node, path, false);
    else if (isSeq(node)) value = node.items.map((item, index) => read(item, [...path, index]));
    else {
      const merged: unknown[] = [];
      const fields = node.items.flatMap((pair) => {
        const key = isScalar(pair.key) ? note(pair.key, path, true) : '';
        if (key === '<<') merged.push(read(pair.value, path));
        return key === '<<' ? [] : [[key, read(pair.value, [...path, key])] as const];
      });
      const inherited = merged
        .flat()
        .toReversed()
        .flatMap((each) => (isRecord(each) ? Object.entries(each) : []));
      value = Object.fromEntries([...inherited, ...fields]);
    }
    if (node.anchor) anchors.set(node.anchor, value);
    return value;
  }

  return { value: read(contents, []), words };
}

export function valueAt(value: unknown, ...path: Path): unknown {
  return path.reduce(
    (each, key) => (Array.isArray(each) ? each[Number(key)] : isRecord(each) ? own(each, String(key)) : undefined),
    value,
  );
}

export function textAt(value: unknown, ...path: Path): string {
  const found = valueAt(value, ...path);
  return typeof found === 'string' ? found : '';
}

export function listAt(value: unknown, ...path: Path): unknown[] {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found : [];
}

/** The names of a list's items. */
export function namesAt(value: unknown, ...path: Path): string[] {
  return listAt(value, ...path).flatMap((item) => textAt(item, 'name') || []);
}
