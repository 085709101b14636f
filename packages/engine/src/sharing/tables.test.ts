import { describe, expect, test } from 'vitest';
import { LockTable } from './lock-table.ts';
import { Throttle } from './throttle.ts';
import { combinedUsage } from './usage.ts';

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

describe('beside other replicas', () => {
  const [older, younger] = [-1, 1].map((createdAt) => rank('other', { createdAt }));
  const usage = (...replicas) => combinedUsage(replicas.map(Object.entries));

  function lockTable() {
    const [table, granted] = [new LockTable(() => {}), []];
    const locks = [{ name: 's', limit: 2 }];
    for (const owner of ['a', 'b'])
      table.apply({ owner, holder: 'h', locks, rank: rank(owner), order: [], onGrant: () => granted.push(owner) });
    return { table, granted, withdraw: (owner) => table.release(owner, 'h') };
  }

  function throttle(total, ofNamespace) {
    const [table, granted] = [
      new Throttle({ total: () => total, ofNamespace: (name) => ofNamespace[name] }, () => {}),
      [],
    ];
    for (const uid of ['a', 'b'])
      table.apply({ uid, namespace: 's', rank: rank(uid), onAdmit: () => granted.push(uid) });
    return { table, granted, withdraw: (uid) => table.release(uid) };
  }

  describe.each([
    ['a semaphore', lockTable],
    ["a namespace's limit", () => throttle(undefined, { s: 2 })],
    ["the controller's limit", () => throttle(2, {})],
  ])('%s of two', (_, setUp) => {
    test.each([
      { name: 'they have none', others: [], want: ['a', 'b'] },
      { name: 'one has one', others: [{ s: { held: 1 } }], want: ['a'] },
      { name: 'two have one each', others: [{ s: { held: 1 } }, { s: { held: 1 } }], want: [] },
      { name: 'a younger one waits', others: [{ s: { held: 0, first: younger } }], want: ['a', 'b'] },
      {
        name: 'an older one waits',
        others: [{ s: { held: 0, first: older } }, { s: { held: 0, first: younger } }],
        want: [],
      },
    ])('grants $want when $name', ({ others, want }) => {
      const { table, granted } = setUp();
      const grants = table.propose(usage(...others));
      expect([granted, table.usage.get('s').held]).toEqual([[], want.length]);
      for (const grant of grants) grant.confirm();
      expect(granted).toEqual(want);
    });

    test('puts an undone grant back in its place, and forgets a withdrawn one', () => {
      const { table, granted, withdraw } = setUp();
      for (const grant of table.propose(usage())) grant.undo();
      expect(table.usage.get('s')).toEqual({ held: 0, first: rank('a') });
      const grants = table.propose(usage());
      withdraw('a');
      for (const grant of grants) grant.confirm();
      expect([granted, table.usage.get('s').held]).toEqual([['b'], 1]);
    });
  });

  test.each([
    { name: 'has room', held: 0, want: 0 },
    { name: 'is full', held: 1, want: 2 },
  ])('an older workflow whose namespace $name leaves $want places of the total', ({ held, want }) => {
    expect(throttle(3, { small: 1 }).table.propose(usage({ small: { held, first: older } }))).toHaveLength(want);
  });

  test('a workflow under no limit starts at once, and the others need not hear of it', () => {
    const { table, granted } = throttle(undefined, {});
    expect([granted, table.usage.size]).toEqual([['a', 'b'], 0]);
  });
});
