import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import mime from 'mime';
import { ApiError } from '../errors.ts';
import type { Exchange } from '../operation.ts';

/** The built UI: one flat folder, in which each name holds a hash of the file's content. */
export class Assets {
  readonly #folder: string;
  readonly #compressed = new Map<string, Promise<Buffer>>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The files that a page starts from. */
  async entry(): Promise<{ script: string; style: string }> {
    const names = await this.#names();
    const [script, style] = [/^main-\w+\.js$/, /^main-\w+\.css$/].map((form) => names.find((name) => form.test(name)));
    if (script && style) return { script, style };
    throw new ApiError('NotFound', 'This server has no web UI. Set TIPHYS_WEB_FOLDER to a build of apps/web.');
  }

  async send({ request, reply, parameters: { file = '' } }: Exchange): Promise<Buffer> {
    // Only a name from the folder's own listing is ever opened.
    if (!(await this.#names()).includes(file)) throw new ApiError('NotFound', 'The web UI has no such file.');
    const path = join(this.#folder, file);
    reply.type(mime.getType(file) ?? 'application/octet-stream');
    reply.headers({ 'Cache-Control': 'public, max-age=31536000, immutable', Vary: 'Accept-Encoding' });
    if (!request.headers['accept-encoding']?.includes('gzip')) return readFile(path);

    const compressed = this.#compressed.get(file) ?? promisify(gzip)(await readFile(path));
    this.#compressed.set(file, compressed);
    reply.header('Content-Encoding', 'gzip');
    return compressed;
  }

  #names(): Promise<string[]> {
    return readdir(this.#folder).catch(() => []);
  }
}
