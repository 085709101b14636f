import { posix } from 'node:path';
import { confinedTarget, readLinkTarget } from '../archive/confined-folder.ts';
import { unlessDenied, unlessNotFound } from '../errors.ts';
import { discard } from '../streams.ts';
import { attributesIn } from './attributes.ts';
import type { Bucket } from './bucket.ts';

const mostLinks = 16;

/** The key that this one stands for, when it names a link or leads through one. No link leads out of its artifact. */
export async function followLinks(bucket: Bucket, key: string): Promise<string> {
  let current = key;
  for (let links = 0; links <= mostLinks; links++) {
    const next = await pastLink(bucket, current);
    if (next === undefined) return current;
    current = next;
  }
  throw new Error(`it leads through more than ${mostLinks} links.`);
}

/** Looks for the nearest object at the key or above it. Undefined unless that is a link. */
async function pastLink(bucket: Bucket, key: string): Promise<string | undefined> {
  const segments = key.replace(/\/$/, '').split('/');
  for (let length = segments.length; length > 1; length--) {
    const candidate = segments.slice(0, length).join('/');
    const object = await unlessDenied(unlessNotFound(bucket.get({ key: candidate })));
    if (!object) continue;
    const attributes = attributesIn(object.metadata);
    if (!attributes?.isLink) {
      await discard(object.content);
      break;
    }
    const target = confinedTarget(
      candidate,
      await readLinkTarget(candidate, object.content),
      attributes.parents.length - 1,
    );
    return posix.join(posix.dirname(candidate), target, ...segments.slice(length)).replace(/\/$/, '');
  }
  return undefined;
}
