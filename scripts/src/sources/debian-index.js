import { Readable } from 'node:stream';
import { capture } from '../processes.js';
import { download } from './download.js';

/**
 * @typedef {object} DebianPackage
 * @property {string} name
 * @property {string} record Its paragraph of the index, in the form that dpkg keeps too.
 */

export const debianMirror = process.env.TIPHYS_DEBIAN_MIRROR || 'https://deb.debian.org/debian';

/** @type {Map<string, Promise<PackageIndex>>} */
const indexes = new Map();

/**
 * The packages of a Debian release. apt is not asked, since it knows only the host's release and a Mac has none.
 * @param {string} release
 * @param {string} architecture
 * @param {string} bsdcat
 */
export function packageIndex(release, architecture, bsdcat) {
  const url = `${debianMirror}/dists/${release}/main/binary-${architecture}/Packages.xz`;
  const read = async () => new PackageIndex(await capture(bsdcat, [], { input: Readable.from([await download(url)]) }));
  const index = indexes.get(url) ?? read();
  indexes.set(url, index);
  return index;
}

/**
 * @param {string} record
 * @param {string} name
 */
export function fieldOf(record, name) {
  return new RegExp(`^${name}: (.*)$`, 'm').exec(record)?.[1] ?? '';
}

export class PackageIndex {
  /** @type {Map<string, string>} */
  #records = new Map();

  /** @param {string} text A `Packages` file, or dpkg's `status`. */
  constructor(text) {
    for (const record of text.split('\n\n')) {
      if (record.startsWith('Package: ')) this.#records.set(fieldOf(record, 'Package'), record);
    }
  }

  /** The names of the packages, and the virtual ones that they provide. */
  names() {
    return [...this.#records].flatMap(([name, record]) => [name, ...namesIn(fieldOf(record, 'Provides'), ',')]);
  }

  /**
   * The wanted packages with all that they depend on. A release has one version of each, so versions need no solving.
   * @param {readonly string[]} wanted
   * @param {ReadonlySet<string>} present Dependencies that count as met.
   * @returns {DebianPackage[]}
   */
  resolve(wanted, present) {
    const met = new Set(present);
    /** @type {DebianPackage[]} */
    const chosen = [];
    const choose = (/** @type {string[]} */ alternatives) => {
      const found = alternatives.map((name) => this.#find(name)).find(Boolean);
      if (!found) throw new Error(`Debian has no package ${alternatives.join(' or ')}.`);
      chosen.push(found);
      for (const name of [found.name, ...namesIn(fieldOf(found.record, 'Provides'), ',')]) met.add(name);
    };
    for (const name of wanted) choose([name]);
    for (const { record } of chosen) {
      for (const dependency of `${fieldOf(record, 'Pre-Depends')},${fieldOf(record, 'Depends')}`.split(',')) {
        const alternatives = namesIn(dependency, '|');
        if (alternatives.length > 0 && !alternatives.some((name) => met.has(name))) choose(alternatives);
      }
    }
    return chosen;
  }

  /** @param {string} wanted */
  #find(wanted) {
    const real = this.#records.get(wanted);
    if (real) return { name: wanted, record: real };
    for (const [name, record] of this.#records) {
      if (record.includes(wanted) && namesIn(fieldOf(record, 'Provides'), ',').includes(wanted))
        return { name, record };
    }
    return undefined;
  }
}

/**
 * `libc6 (>= 2.34), perl:any` names libc6 and perl.
 * @param {string} list
 * @param {string} separator
 */
function namesIn(list, separator) {
  return list.split(separator).flatMap((entry) => /[a-z0-9][a-z0-9+.-]+/.exec(entry)?.[0] ?? []);
}
