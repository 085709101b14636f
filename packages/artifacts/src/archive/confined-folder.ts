import { createWriteStream } from 'node:fs';
import { chmod, link, lstat, mkdir, readdir, rm, symlink } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Chunks } from '../content.ts';
import { unlessMissing } from '../errors.ts';
import { setFileAttributes } from '../files.ts';
import { capped } from '../streams.ts';

/** One member of an archive or of a stored folder. All of it is untrusted. */
export type Entry = { name: string; mode?: number; modified?: Date } & (
  | { type: 'file'; size?: number; content: Chunks }
  | { type: 'folder' }
  | { type: 'symlink' | 'hardlink'; target: string }
);

export interface UnpackLimits {
  maxBytes: number;
  maxEntries: number;
}

const defaultLimits: UnpackLimits = { maxBytes: 1024 ** 4, maxEntries: 2_000_000 };
const longestLinkBytes = 4096;

/**
 * The one place where names from outside become paths. The root starts empty, names cannot climb, and symbolic links
 * are made last of all, so no write can pass through one.
 */
export class ConfinedFolder {
  readonly #root: string;
  readonly #limits: UnpackLimits;
  readonly #symlinks = new Map<string, string>();
  #bytes = 0;
  #entries = 0;

  private constructor(root: string, limits: UnpackLimits) {
    this.#root = root;
    this.#limits = limits;
  }

  /** `root` must not exist yet. */
  static async create(root: string, limits?: Partial<UnpackLimits>): Promise<ConfinedFolder> {
    await mkdir(root);
    return new ConfinedFolder(root, { ...defaultLimits, ...limits });
  }

  async add(entry: Entry): Promise<void> {
    if (++this.#entries > this.#limits.maxEntries) {
      throw new Error(`it has more than ${this.#limits.maxEntries} entries, which is the limit.`);
    }
    const name = confine(entry.name);
    const path = join(this.#root, name);
    if (entry.type === 'folder') {
      await mkdir(path, { recursive: true });
      // We must still be able to fill it and move it.
      if (entry.mode !== undefined) await chmod(path, (entry.mode & 0o777) | 0o700);
      return;
    }
    if (name === '') throw new Error('it has a file with no name.');
    await mkdir(dirname(path), { recursive: true });
    // Of two entries with one name the later wins, as with tar.
    this.#symlinks.delete(name);
    await rm(path, { force: true });
    if (entry.type === 'file') {
      await pipeline(this.#counted(entry.content), createWriteStream(path, { flags: 'wx' }));
      await setFileAttributes(path, entry);
    } else if (entry.type === 'hardlink') {
      const original = join(this.#root, confine(entry.target));
      if (!(await unlessMissing(lstat(original)))) {
        throw new Error(`its link "${name}" is to "${entry.target}", a file that it does not have.`);
      }
      await link(original, path);
    } else {
      this.#symlinks.set(name, entry.target);
    }
  }

  /** Makes the symbolic links. Returns the root, or its entry if it has exactly one. */
  async finish(): Promise<string> {
    const topLinks = [...this.#symlinks.keys()].filter((name) => !name.includes('/'));
    const [only, ...others] = new Set([...(await readdir(this.#root)), ...topLinks]);
    const promoted = others.length === 0 ? only : undefined;
    const artifactDepth = promoted === undefined ? 0 : 1;
    await this.#makeLinks((name, target) => confinedTarget(name, target, name.split('/').length - 1 - artifactDepth));
    return join(this.#root, promoted ?? '');
  }

  /**
   * Makes the symbolic links, where the root is the artifact whatever it holds. Argo loads such a folder wherever its
   * links point, so they are made as they are. Only the step follows them, in its own container.
   */
  finishAsFolder(): Promise<void> {
    return this.#makeLinks((_name, target) => target);
  }

  async #makeLinks(checked: (name: string, target: string) => string): Promise<void> {
    for (const [name, target] of this.#symlinks) {
      const normal = checked(name, target);
      const path = join(this.#root, name);
      if (await unlessMissing(lstat(path))) throw new Error(`it has entries below its link "${name}".`);
      await symlink(normal, path);
    }
  }

  async *#counted(content: Chunks): Chunks {
    for await (const chunk of content) {
      this.#bytes += chunk.length;
      if (this.#bytes > this.#limits.maxBytes) {
        throw new Error(`it unpacks to more than ${this.#limits.maxBytes} bytes, which is the limit.`);
      }
      yield chunk;
    }
  }
}

/** The target of a link that is `depth` folders below the artifact's own, normalised. Throws if it leads outside. */
export function confinedTarget(name: string, target: string, depth: number): string {
  // Once normalised, a target climbs only at its start, through real folders, so counting the steps is exact.
  const normal = posix.normalize(target);
  const climbs = normal.split('/').filter((segment) => segment === '..').length;
  if (!posix.isAbsolute(normal) && climbs <= depth) return normal;
  throw new Error(
    `its link "${name}" points to "${target}", outside the artifact. Replace the link with a copy, or leave it out.`,
  );
}

export function readLinkTarget(name: string, content: Chunks): Promise<string> {
  return text(capped(content, longestLinkBytes, () => new Error(`its link "${name}" is too long.`)));
}

function confine(name: string): string {
  const segments = name.split('/').filter((segment) => segment !== '' && segment !== '.');
  if (name.startsWith('/') || segments.includes('..')) {
    throw new Error(`its entry "${name}" would be written outside the artifact. Use relative names without "..".`);
  }
  return segments.join('/');
}
