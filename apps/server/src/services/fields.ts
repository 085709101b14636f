import { isRecord } from '@tiphys/core';
import { invalid } from '../errors.ts';

/** A path ends where its tree is `true`. */
type Tree = Map<string, Tree | true>;

const longestList = 4096;

/** Reads a `fields` parameter: dotted paths to keep, or after a leading `-` to drop. Paths pass through lists. */
export class FieldFilter {
  readonly #tree: Tree | true;
  readonly #excludes: boolean;

  private constructor(tree: Tree | true, excludes: boolean) {
    this.#tree = tree;
    this.#excludes = excludes;
  }

  static parse(fields = ''): FieldFilter {
    if (fields.length > longestList) throw invalid(`fields may have at most ${longestList} characters`);
    const root: Tree = new Map();
    const paths = fields
      .replace(/^-/, '')
      .split(',')
      .map((path) => path.trim())
      .filter(Boolean);
    for (const path of paths) addPath(root, path.split('.'));
    return new FieldFilter(root, paths.length === 0 || fields.startsWith('-'));
  }

  /** The filter for what lies at a path. */
  within(...path: string[]): FieldFilter {
    let tree = this.#tree;
    for (const key of path) tree = tree === true ? tree : (tree.get(key) ?? new Map());
    return new FieldFilter(tree, this.#excludes);
  }

  /** Whether anything at or below a path can be kept. */
  wants(...path: string[]): boolean {
    const tree = this.within(...path).#tree;
    return this.#excludes ? tree !== true : tree === true || tree.size > 0;
  }

  /** Whether the path is named to be dropped. */
  drops(...path: string[]): boolean {
    return this.#excludes && !this.wants(...path);
  }

  apply<T extends object>(value: T): T {
    if (this.#tree === true) return this.#excludes ? ({} as T) : value;
    return filter(value, this.#tree, this.#excludes) as T;
  }
}

function addPath(tree: Tree, [key = '', ...rest]: string[]): void {
  const below = rest.length === 0 ? true : (tree.get(key) ?? new Map());
  tree.set(key, below);
  if (below !== true) addPath(below, rest);
}

function filter(value: unknown, tree: Tree, excludes: boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => filter(item, tree, excludes));
  if (!isRecord(value)) return value;
  const kept = Object.entries(value).flatMap(([key, child]) => {
    const below = tree.get(key);
    if (below instanceof Map) return [[key, filter(child, below, excludes)]];
    return (below === true) === excludes ? [] : [[key, child]];
  });
  return Object.fromEntries(kept);
}
