import { describe, expect, test } from 'vitest';
import { simulate } from './simulate.ts';

describe('the simulator', () => {
  test('finds no violation in the first seeds', { timeout: 600_000 }, async () => {
    const verdicts = await Array.fromAsync(simulate(0, 1000));

    // To see why a seed fails: npm run simulate -- --replay SEED
    expect(verdicts.filter(({ violation }) => violation)).toEqual([]);
    expect(verdicts.filter(({ compared }) => compared > 0).length).toBeGreaterThan(500);
    expect(verdicts.filter(({ interpreted }) => interpreted.retries > 0).length).toBeGreaterThan(166);
    expect(verdicts.filter(({ interpreted }) => interpreted.resubmits > 0).length).toBeGreaterThan(50);
    expect(verdicts.filter(({ interpreted }) => interpreted.repairs > 0).length).toBeGreaterThan(50);
  });

  test('does the same for a seed, whether it runs alone or among others', async () => {
    const traceOf = async (first, count) => {
      const lines: string[] = [];
      await Array.fromAsync(simulate(first, count, (line) => lines.push(line)));
      return lines.slice(lines.findLastIndex((line) => line.includes('The run under faults')));
    };
    for (let seed = 10; seed < 200; seed += 7) expect(await traceOf(seed, 1)).toEqual(await traceOf(seed - 2, 3));
  });
});
