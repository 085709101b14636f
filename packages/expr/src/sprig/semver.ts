import { spend } from '../budget.ts';
import { compare, Opaque } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { define, instance, type Library, text } from '../functions/define.ts';

const MAX_LENGTH = 256;
const VERSION = /^v?(\d+|[xX*])(?:\.(\d+|[xX*]))?(?:\.(\d+|[xX*]))?(?:-([-\w.]+))?(?:\+([-\w.]+))?$/;
const TERM = /[\s,]*(!=|>=|=>|<=|=<|~>|[=><~^]?)\s*([^\s,]+)/gy;

class Version extends Opaque {
  readonly typeName = 'semver.Version';
  readonly original: string;
  /** Major, minor and patch, as far as they are given and are not wildcards. */
  readonly numbers: bigint[];
  readonly prerelease: string;
  readonly metadata: string;

  constructor(original: string, { wildcards = false } = {}) {
    super();
    const match = original.length <= MAX_LENGTH ? VERSION.exec(original) : null;
    const parts = match?.slice(1, 4).filter(Boolean) ?? [];
    const wildcard = parts.findIndex((part) => !/\d/.test(part));
    if (!match || (wildcard >= 0 && !wildcards)) throw new Fault(`invalid semantic version "${original.slice(0, 60)}"`);
    this.original = original;
    this.numbers = parts.slice(0, wildcard < 0 ? 3 : wildcard).map(BigInt);
    this.prerelease = match[4] ?? '';
    this.metadata = match[5] ?? '';
  }

  number(index: number): bigint {
    return this.numbers[index] ?? 0n;
  }

  toString(): string {
    const core = [0, 1, 2].map((index) => this.number(index)).join('.');
    return core + (this.prerelease && `-${this.prerelease}`) + (this.metadata && `+${this.metadata}`);
  }

  toScalar(): string {
    return this.toString();
  }
}

/** Compares the first `count` numbers. */
function compareNumbers(a: Version, b: Version, count: number): number {
  return Array.from({ length: count }, (_, index) => compare(a.number(index), b.number(index))).find(Boolean) ?? 0;
}

function comparePrereleases(a: string, b: string): number {
  if (!a || !b) return Number(!a) - Number(!b);
  const [left, right] = [a.split('.'), b.split('.')];
  for (const [index, x] of left.slice(0, right.length).entries()) {
    const y = right[index] ?? '';
    const [xIsNumber, yIsNumber] = [/^\d+$/.test(x), /^\d+$/.test(y)];
    const order =
      xIsNumber && yIsNumber ? compare(BigInt(x), BigInt(y)) : Number(yIsNumber) - Number(xIsNumber) || compare(x, y);
    if (order !== 0) return order;
  }
  return Math.sign(left.length - right.length);
}

function compareVersions(a: Version, b: Version): number {
  return compareNumbers(a, b, 3) || comparePrereleases(a.prerelease, b.prerelease);
}

function satisfies(version: Version, operator: string, bound: Version): boolean {
  const given = bound.numbers.length;
  const exact = compareVersions(version, bound);
  // A bound that is not complete, such as 1.2 or 1.x, stands for all the versions that begin so.
  const order = given === 3 ? exact : compareNumbers(version, bound, given);
  if (version.prerelease && !bound.prerelease) return false;
  switch (operator) {
    case '!=':
      return order !== 0;
    case '>':
      return order > 0;
    case '<':
      return exact < 0;
    case '>=':
    case '=>':
      return exact >= 0;
    case '<=':
    case '=<':
      return order <= 0;
    case '~':
    case '~>':
      return exact >= 0 && compareNumbers(version, bound, Math.min(given, 2)) === 0;
    case '^':
      return exact >= 0 && compareNumbers(version, bound, bound.numbers.findIndex(Boolean) + 1 || given) === 0;
    default:
      return order === 0 && exact >= 0;
  }
}

function meets(constraint: string, written: string): boolean {
  if (constraint.length > MAX_LENGTH) throw new Fault(`a version constraint may have at most ${MAX_LENGTH} characters`);
  spend(50 + constraint.length * 20);
  const version = new Version(written);
  const alternatives = constraint.split('||').map((alternative) => {
    const terms = [...alternative.replaceAll(/(\S+)\s+-\s+(\S+)/g, '>=$1 <=$2').matchAll(TERM)];
    if (terms.length === 0) throw new Fault(`invalid version constraint "${constraint}"`);
    return terms.map(([, operator = '', bound = '']) =>
      satisfies(version, operator, new Version(bound, { wildcards: true })),
    );
  });
  return alternatives.some((results) => results.every(Boolean));
}

const version = instance(Version, 'a semantic version');

export const VERSION_METHODS: Library = {
  Major: define([version], (self) => self.number(0)),
  Minor: define([version], (self) => self.number(1)),
  Patch: define([version], (self) => self.number(2)),
  Prerelease: define([version], (self) => self.prerelease),
  Metadata: define([version], (self) => self.metadata),
  Original: define([version], (self) => self.original),
  Compare: define([version, version], (a, b) => BigInt(compareVersions(a, b))),
  Equal: define([version, version], (a, b) => compareVersions(a, b) === 0),
  LessThan: define([version, version], (a, b) => compareVersions(a, b) < 0),
  GreaterThan: define([version, version], (a, b) => compareVersions(a, b) > 0),
};

export const SEMVER: Library = {
  semver: define([text], (written) => new Version(written)),
  semverCompare: define([text, text], meets),
};
