import { posix } from 'node:path';
import mime from 'mime/lite';

/** By the key's extension, so that a browser or a CDN that reads the bucket knows what it has. */
export function contentTypeOf(key: string): string {
  const extension = posix.extname(key).replace(/^\.tgz$/, '.gz');
  return mime.getType(extension) ?? 'application/octet-stream';
}
