import { createHash } from 'node:crypto';

export const idempotencyHeader = 'Idempotency-Key';

/**
 * The same value for each call of one subject, whichever process makes it. The IETF's draft asks for a quoted string and
 * recommends a UUID. This one has the form of version 4, the only one that some servers accept.
 */
export function idempotencyKey(subject: string): string {
  const hash = createHash('sha256').update(`${idempotencyHeader}/${subject}`).digest('hex');
  return `"${hash.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5')}"`;
}
