import { describe, expect, test } from 'vitest';
import { LockTable } from './lock-table.ts';
import { Throttle } from './throttle.ts';

const rank = (owner, { key = owner, priority = 0, createdAt = 0 } = {}) => ({ key, priority, createdAt });

describe('the lock table', () => {
  function setUp() {
    const table = new LockTable();
    const granted = [];
    const apply = (owner, limits, place) => {
      const locks = Object.entries(limits).map(([name, limit]) => ({ name, limit }));
      table.apply({
        owner,
        holder: 'h',
        locks,
        rank: rank(owner, place),
        order: [],
        onGrant: () => granted.push(owner),
      });
    };
    return { table, granted, apply };
  }

  test('serves claims of the same rank as they came, so that two lines cannot block each other', () => {
    const { table, granted, apply } = setUp();
    const owners = ['a', 'b', 'c', 'd', 'e', 'f', 'g'];
    for (const [index, owner] of owners.entries()) apply(owner, index % 3 ? { m: 1, s: 1 } : { m: 1 }, { key: 'same' });
    for (const owner of granted) table.release(owner, 'h');
    expect(granted).toEqual(owners);
  });

  test('serves by priority, then by age', () => {
    const { table, granted, apply } = setUp();
    apply('first', { m: 1 });
    apply('young', { m: 1 }, { createdAt: 2 });
    apply('old', { m: 1 }, { createdAt: 1 });
    apply('urgent', { m: 1 }, { priority: 1, createdAt: 3 });
    for (let turn = 0; turn < 3; turn++) table.release(granted.at(-1), 'h');
    expect(granted).toEqual(['first', 'urgent', 'old', 'young']);
  });

  test('grants all of a claim or none, and lets nobody jump its line', () => {
    const { table, granted, apply } = setUp();
    apply('a', { m: 1 });
    apply('both', { m: 1, s: 2 });
    apply('c', { s: 2 });
    expect(granted).toEqual(['a']);
    table.release('a', 'h');
    expect(granted).toEqual(['a', 'both', 'c']);
  });

  test('counts stored holders, and frees those of a workflow that is gone', () => {
    const { table, granted, apply } = setUp();
    table.reset('stored', new Map([['h', ['m']]]));
    apply('a', { m: 1 });
    expect([granted, table.contended]).toEqual([[], ['m']]);
    table.reset('stored', new Map());
    expect([granted, table.contended]).toEqual([['a'], []]);
  });

  test('follows a raised limit', () => {
    const { table, granted, apply } = setUp();
    for (const owner of ['a', 'b', 'c']) apply(owner, { s: 1 });
    table.setLimit('s', 2);
    expect(granted).toEqual(['a', 'b']);
  });
});

test("the throttle keeps to the total and to each namespace's limit", () => {
  const throttle = new Throttle({
    total: () => 2,
    ofNamespace: (namespace) => (namespace === 'small' ? 1 : undefined),
  });
  const admitted = [];
  const apply = (uid, namespace, priority) =>
    throttle.apply({ uid, namespace, rank: rank(uid, { priority }), onAdmit: () => admitted.push(uid) });
  throttle.occupy('running', 'small');
  apply('blocked', 'small', 9);
  apply('a', 'large', 0);
  apply('b', 'large', 0);
  apply('urgent', 'large', 1);
  expect(admitted).toEqual(['a']);
  throttle.release('a');
  throttle.release('running');
  expect(admitted).toEqual(['a', 'urgent', 'blocked']);
});
