import { hash } from 'node:crypto';

/** Numbers in [0, 1) that depend only on the seed. */
export function seededRandom(seed: string): () => number {
  let drawn = 0;
  return () => hash('sha256', `${seed}/${drawn++}`, 'buffer').readUIntBE(0, 6) / 2 ** 48;
}
