import { describe, expect, test } from 'vitest';
import { whenAborted } from './clock.ts';
import { KubeError } from './errors.ts';
import { silentLogger } from './logger.ts';
import { runAsReplica } from './replicas.ts';
import { manualClock } from './testing/index.ts';

/** One Lease with optimistic locking, and candidates whose way to it can be cut. */
function election({ isExclusive = true } = {}) {
  const clock = manualClock();
  const world = { lease: undefined, version: 0, history: [], shares: {}, clock, join };
  const working = new Map();
  const refuse = (code, reason) => Promise.reject(new KubeError({ code, reason, message: reason }));
  const write = (lease) =>
    (world.lease = { ...lease, metadata: { ...lease.metadata, resourceVersion: String(++world.version) } });
  const api = {
    get: async () => world.lease ?? refuse(404, 'NotFound'),
    create: async (lease) => (world.lease ? refuse(409, 'AlreadyExists') : write(lease)),
    async replace(lease) {
      if (!world.lease) return refuse(404, 'NotFound');
      return lease.metadata.resourceVersion === world.lease.metadata.resourceVersion
        ? write(lease)
        : refuse(409, 'Conflict');
    },
  };

  function join(identity, { windDownMs = 0, skewMs = 0, crash = null, alone = isExclusive } = {}) {
    const candidate = { network: 'fine', lateWrites: [], stop: new AbortController() };
    const through =
      (verb) =>
      async (_resource, argument, { signal }) => {
        if (candidate.network === 'down') return refuse(0, 'Unreachable');
        if (candidate.network === 'hangs') return whenAborted(signal).then(() => Promise.reject(signal.reason));
        const result = await api[verb](argument);
        if (verb === 'get') candidate.lateWrites.splice(0).forEach(write);
        return candidate.network === 'loses replies' && verb !== 'get' ? refuse(0, 'Timeout') : result;
      };
    const client = { get: through('get'), create: through('create'), replace: through('replace') };
    const skewed = { ...clock, now: () => clock.now() + skewMs };
    const options = {
      client,
      clock: skewed,
      logger: silentLogger,
      lease: { namespace: 'ns', name: 'lease' },
      identity,
      isExclusive: alone,
    };
    candidate.result = runAsReplica(options, candidate.stop.signal, async (share, leading) => {
      const rivals = [...working].filter(([, epoch]) => !share || epoch !== share.epoch);
      if (rivals.length > 0) world.history.push(`${identity} overlaps with ${rivals[0][0]}`);
      world.shares[identity] = share ? `${share.index + 1}/${share.count}` : 'all';
      world.history.push(`${identity} leads at ${clock.monotonic() / 1000}`);
      if (crash) throw crash;
      working.set(identity, share?.epoch);
      await whenAborted(leading);
      await clock.sleep(windDownMs);
      working.delete(identity);
      delete world.shares[identity];
      world.history.push(`${identity} ends at ${clock.monotonic() / 1000}`);
    });
    return candidate;
  }
  return world;
}

test('one of two leads for as long as it lives, whatever their clocks say', async () => {
  const world = election();
  world.join('a', { skewMs: -3_600_000 });
  world.join('b');
  await world.clock.advance(120_000);
  expect(world.history).toEqual(['a leads at 0']);
  expect(world.lease.spec).toMatchObject({ holderIdentity: 'a', leaseDurationSeconds: 15, leaseTransitions: 0 });
});

test('a leader that stops keeps the lease while it winds down, and then hands over at once', async () => {
  const world = election();
  const a = world.join('a', { windDownMs: 30_000 });
  world.join('b');
  await world.clock.advance(1000);
  a.stop.abort();
  await world.clock.advance(60_000);
  expect(await a.result).toBe('stopped');
  expect(world.history).toEqual(['a leads at 0', 'a ends at 31', 'b leads at 32.25']);
  expect(world.lease.spec.leaseTransitions).toBe(1);
});

test.each([
  { name: 'its own last renewal', lateHolder: 'a', holder: '' },
  { name: "another's claim", lateHolder: 'b', holder: 'b' },
])('when $name lands during a release, the holder is "$holder"', async ({ lateHolder, holder }) => {
  const world = election();
  const a = world.join('a');
  await world.clock.advance(1000);
  a.lateWrites.push({ spec: { holderIdentity: lateHolder, leaseDurationSeconds: 15 } });
  a.stop.abort();
  await world.clock.advance(0);
  expect(await a.result).toBe('stopped');
  expect(world.lease.spec.holderIdentity).toBe(holder);
});

test.each(['down', 'hangs'])('a leader whose network %s ends before another can start', async (network) => {
  const world = election();
  const a = world.join('a');
  world.join('b');
  await world.clock.advance(5000);
  a.network = network;
  await world.clock.advance(60_000);
  expect(await a.result).toBe('lost');
  expect(world.history).toEqual(['a leads at 0', 'a ends at 14', expect.stringMatching(/^b leads at 2[02]\.25$/)]);
});

test.each(['down', 'hangs', 'loses replies'])('a leader outlasts a moment in which its network %s', async (network) => {
  const world = election();
  const a = world.join('a');
  world.join('b');
  await world.clock.advance(1000);
  a.network = network;
  await world.clock.advance(2000);
  a.network = 'fine';
  await world.clock.advance(60_000);
  expect(world.history).toEqual(['a leads at 0']);
});

test("a leader that finds the lease in another's hands ends, and leaves it there", async () => {
  const world = election();
  const a = world.join('a');
  await world.clock.advance(1000);
  world.lease = { metadata: { resourceVersion: 'forced' }, spec: { holderIdentity: 'b', leaseDurationSeconds: 15 } };
  await world.clock.advance(5000);
  expect(await a.result).toBe('lost');
  expect(world.lease.spec.holderIdentity).toBe('b');
});

test('deleting the lease does not make two leaders', async () => {
  const world = election();
  world.join('a');
  world.join('b');
  await world.clock.advance(5000);
  world.lease = undefined;
  await world.clock.advance(60_000);
  expect(world.history).toEqual(['a leads at 0']);
});

test('a restarted process takes its own lease back at once', async () => {
  const world = election();
  world.lease = { metadata: { resourceVersion: 'old' }, spec: { holderIdentity: 'a', leaseDurationSeconds: 15 } };
  world.join('a');
  await world.clock.advance(0);
  expect(world.history).toEqual(['a leads at 0']);
});

test('work that throws releases the lease, and a follower that stops never leads', async () => {
  const world = election();
  await expect(world.join('a', { crash: new Error('bug') }).result).rejects.toThrow('bug');
  expect(world.lease.spec.holderIdentity).toBe('');

  const [b, c] = [world.join('b'), world.join('c')];
  await world.clock.advance(1000);
  c.stop.abort();
  b.stop.abort();
  await world.clock.advance(0);
  expect(await Promise.all([b.result, c.result])).toEqual(['stopped', 'stopped']);
  expect(world.history).toEqual(['a leads at 0', 'b leads at 0', 'b ends at 1']);
  expect(world.clock.pendingTimers).toBe(0);
});

describe('replicas that share', () => {
  async function three(windDownMs = 4000) {
    const world = election({ isExclusive: false });
    const replicas = {
      a: world.join('a'),
      b: world.join('b', { windDownMs }),
      c: world.join('c', { skewMs: 1e6 }),
    };
    await world.clock.advance(20_000);
    expect(world.shares).toEqual({ a: '1/3', b: '2/3', c: '3/3' });
    world.history.length = 0;
    const after = async (ms) => {
      await world.clock.advance(ms);
      expect(world.history.filter((line) => line.includes('overlaps'))).toEqual([]);
      return world.shares;
    };
    return { world, after, ...replicas };
  }

  test('keep their shares, even if the lease is deleted', async () => {
    const { world, after } = await three();
    world.lease = undefined;
    await after(120_000);
    expect([world.history, world.lease.spec.holderIdentity]).toEqual([[], 'a']);
  });

  test('take over from one that stops, and the last one frees the lease', async () => {
    const { world, after, a, b, c } = await three();
    a.stop.abort();
    expect(await after(10_000)).toEqual({ b: '1/2', c: '2/2' });
    expect(world.lease.spec.holderIdentity).toBe('b');
    c.stop.abort();
    expect(await after(10_000)).toEqual({ b: 'all' });
    b.stop.abort();
    await after(10_000);
    expect([world.lease.spec.holderIdentity, world.lease.metadata.annotations]).toEqual(['', {}]);
  });

  test('work on while one is silent and its replacement waits, and then change once', async () => {
    const { world, after, a } = await three();
    a.network = 'down';
    await after(2000);
    world.join('d');
    expect(await after(6500)).toEqual({ b: '2/3', c: '3/3' });
    expect(await after(20_000)).toEqual({ b: '1/3', c: '2/3', d: '3/3' });
    expect(await a.result).toBe('lost');
  });

  test.each([0, 500, 1000, 1500])(
    'take over from a silent one within a lease (%d ms into its period)',
    async (offsetMs) => {
      const { after, c } = await three(0);
      await after(offsetMs);
      c.network = 'down';
      expect(await after(15_000)).toEqual({ a: '1/2', b: '2/2' });
    },
  );

  test('wait for a holder that does not share, and such a one waits for them', async () => {
    const world = election({ isExclusive: false });
    const [first, a] = [world.join('first', { alone: true }), world.join('a')];
    await world.clock.advance(60_000);
    expect(world.shares).toEqual({ first: 'all' });
    first.stop.abort();
    await world.clock.advance(5000);
    world.join('last', { alone: true });
    await world.clock.advance(60_000);
    expect(world.shares).toEqual({ a: 'all' });
    a.stop.abort();
    await world.clock.advance(5000);
    expect(world.shares).toEqual({ last: 'all' });
  });

  test('end when another program has taken the lease, though it kept the roster', async () => {
    const { world, a, b, c } = await three();
    world.lease = { ...world.lease, spec: { holderIdentity: 'argo', leaseDurationSeconds: 15 } };
    await world.clock.advance(10_000);
    expect(await Promise.all([a.result, b.result, c.result])).toEqual(['lost', 'lost', 'lost']);
  });
});
