import { isAlias, isMap, isScalar, isSeq, LineCounter, visit } from 'yaml';
import type { Alias, Document, Node, Pair, Scalar, YAMLMap } from 'yaml';
import { isBigNumber, type JsonValue } from './json.ts';
import { limits } from './limits.ts';
import type { Path } from './problems.ts';
import { describeNoBreakSpace, describeOpening, parseDocuments } from './yaml-parser.ts';
import { resolvePlainScalar } from './yaml-scalars.ts';

export interface Position {
  line: number;
  column: number;
}

export interface Manifest {
  value: JsonValue;
  /** Where a field is written, or its nearest parent that is. */
  locate(path: Path): Position;
  /** Keys that a map has already. As in kubectl the last one counts, which is rarely meant. */
  repeatedKeys: { key: string; position: Position }[];
}

export class YamlError extends Error {
  override readonly name = 'YamlError';
  readonly reason: string;
  readonly position: Position;

  constructor(reason: string, position: Position) {
    super(`line ${position.line}, column ${position.column}: ${reason}`);
    this.reason = reason;
    this.position = position;
  }
}

const nestedTooDeep = `values are nested deeper than ${limits.documentDepth} levels`;

/** Reads every document of a YAML or JSON text as kubectl does, leaving out empty ones. Throws `YamlError`. */
export function readManifests(text: string): Manifest[] {
  if (text.length > limits.fileBytes) {
    throw new YamlError(`the text is larger than ${limits.fileBytes / 2 ** 20} MiB. Split it.`, { line: 1, column: 1 });
  }
  if (text.includes('\0')) {
    throw new YamlError('the text holds NUL bytes, as UTF-16 does. Save it as UTF-8.', { line: 1, column: 1 });
  }
  const lineCounter = new LineCounter();
  const tooDeep = (offset: number): never => {
    const { line, col } = lineCounter.linePos(offset);
    throw new YamlError(nestedTooDeep, { line, column: col });
  };
  return parseDocuments(text, lineCounter, tooDeep)
    .map((document) => new DocumentReader(document, lineCounter).read(text))
    .filter(({ value }) => value !== null);
}

/** Reads a text that holds one document; an empty text gives null. */
export function readYaml(text: string): JsonValue {
  const [first, second] = readManifests(text);
  if (second) throw new YamlError('expected one document, but a second starts here', second.locate([]));
  return first?.value ?? null;
}

class DocumentReader {
  readonly #document: Document.Parsed;
  readonly #lines: LineCounter;
  readonly #anchored = new Map<Alias, Node | undefined>();
  readonly #repeated = new Map<unknown, string>();
  #valuesLeft: number = limits.documentValues;

  constructor(document: Document.Parsed, lines: LineCounter) {
    this.#document = document;
    this.#lines = lines;
  }

  read(text: string): Manifest {
    const [error] = this.#document.errors;
    if (error) {
      const [offset] = error.pos;
      throw new YamlError(
        error.message + (describeNoBreakSpace(text, offset) || describeOpening(this.#document, offset, this.#lines)),
        this.#positionAt(offset),
      );
    }
    this.#bindAliases();
    const value = this.#value(this.#document.contents, 0);
    const repeatedKeys = Array.from(this.#repeated, ([node, key]) => ({ key, position: this.#positionOf(node) }));
    return { value, locate: (path) => this.#locate(path), repeatedKeys };
  }

  // The library looks an alias up by walking the whole document, which is quadratic.
  #bindAliases(): void {
    const anchors = new Map<string, Node>();
    visit(this.#document, {
      Node: (_key, node) => {
        if (isAlias(node)) this.#anchored.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
  }

  #follow(node: unknown): unknown {
    if (!isAlias(node)) return node;
    return this.#anchored.get(node) ?? this.#fail(node, `no anchor "&${node.source}" comes before this alias`);
  }

  #value(written: unknown, depth: number): JsonValue {
    this.#spend(written, depth);
    const node = this.#follow(written);
    if (isScalar(node)) return scalarValue(node);
    if (isSeq(node)) return node.items.map((item) => this.#value(item, depth + 1));
    if (!isMap(node)) return null;
    const fields = [...this.#fields(node, depth)];
    return Object.fromEntries(fields.map(([key, pair]) => [key, this.#value(pair.value, depth + 1)]));
  }

  /** A map's own keys win over merged ones, wherever they stand; an earlier merge wins over a later one. */
  #fields(map: YAMLMap, depth: number): Map<string, Pair> {
    const fields = new Map<string, Pair>();
    const merged: unknown[] = [];
    for (const pair of map.items) {
      this.#spend(map, depth);
      if (isScalar(pair.key) && pair.key.type === 'PLAIN' && pair.key.source === '<<') {
        const source = this.#follow(pair.value);
        for (const item of isSeq(source) ? source.items : [source]) merged.push(item);
        continue;
      }
      const key = this.#key(pair.key);
      if (fields.has(key)) this.#repeated.set(pair.key, key);
      fields.set(key, pair);
    }
    for (const written of merged) {
      const source = this.#follow(written);
      if (!isMap(source)) this.#fail(written, '"<<" can merge only a map or a list of maps');
      for (const [key, pair] of this.#fields(source, depth + 1)) if (!fields.has(key)) fields.set(key, pair);
    }
    return fields;
  }

  #key(written: unknown): string {
    const node = this.#follow(written);
    if (!isScalar(node)) this.#fail(written, 'a key must be text. Put a value that starts with "{{" in quotes.');
    const key = scalarValue(node);
    return isBigNumber(key) ? key.rawJSON : typeof key === 'string' ? key : JSON.stringify(key);
  }

  #spend(node: unknown, depth: number): void {
    if (depth > limits.documentDepth) this.#fail(node, nestedTooDeep);
    if (--this.#valuesLeft < 0) this.#fail(node, `the document expands to more than ${limits.documentValues} values`);
  }

  #locate(path: Path): Position {
    this.#valuesLeft = limits.documentValues;
    let node: unknown = this.#document.contents;
    let found = node;
    for (const key of path) {
      node = this.#follow(node);
      const pair = isMap(node) ? this.#fields(node, 0).get(String(key)) : undefined;
      node = pair ? pair.value : isSeq(node) && typeof key === 'number' ? node.items[key] : undefined;
      found = pair?.key ?? node ?? found;
    }
    return this.#positionOf(found);
  }

  #fail(node: unknown, reason: string): never {
    throw new YamlError(reason, this.#positionOf(node));
  }

  #positionOf(node: unknown): Position {
    return this.#positionAt((node as Node | null)?.range?.[0] ?? this.#document.range[0]);
  }

  #positionAt(offset: number): Position {
    const { line, col } = this.#lines.linePos(offset);
    return { line, column: col };
  }
}

const typedTag = /^tag:yaml\.org,2002:(int|float|bool|null)$/;

function scalarValue(scalar: Scalar): JsonValue {
  const source = scalar.source ?? '';
  const typed = scalar.tag === undefined ? scalar.type === 'PLAIN' : typedTag.test(scalar.tag);
  return typed ? resolvePlainScalar(source) : source;
}
