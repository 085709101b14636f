import { expect, onTestFinished, test, vi } from 'vitest';
import { silentLogger } from './logger.ts';
import { resources } from './resources.ts';
import { manualClock, mockApi } from './testing/index.ts';
import { WatchCache, withoutManagedFields } from './watch-cache.ts';

const object = (name, resourceVersion, { uid = `uid-${name}`, ...labels } = {}) => ({
  metadata: { namespace: 'ns', name, uid, resourceVersion, labels },
});
const page = (resourceVersion, items, token) => ({ metadata: { resourceVersion, continue: token }, items });

async function start(options = {}) {
  const api = await mockApi();
  const clock = manualClock();
  const sleep = vi.spyOn(clock, 'sleep');
  const logger = { ...silentLogger, error: vi.fn() };
  const cache = new WatchCache({ client: api.client, resource: resources.pods, clock, logger, ...options });
  const changes = [];
  cache.onChange(({ type, object: { metadata }, old }) => {
    const from = type === 'modified' ? `${old.metadata.resourceVersion}>` : '';
    changes.push(`${type} ${metadata.name} ${from}${metadata.resourceVersion}`);
  });
  const stop = new AbortController();
  const running = cache.run(stop.signal);
  onTestFinished(async () => {
    stop.abort();
    await running;
    await api[Symbol.asyncDispose]();
  });

  /** Waits for the cache to back off, lets that time pass, and returns how long it was. */
  async function backoff() {
    await vi.waitUntil(() => sleep.mock.calls.length > 0, { timeout: 30_000, interval: 2 });
    const [[delayMs]] = sleep.mock.calls;
    sleep.mockClear();
    await clock.advance(delayMs);
    return delayMs;
  }
  /** Answers the list, and returns the watch that follows it. */
  async function listed(resourceVersion, items) {
    const list = await api.next();
    expect(list.query.watch).toBeUndefined();
    list.reply(page(resourceVersion, items));
    return api.next();
  }
  const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 2 });
  return { api, clock, cache, changes, logger, stop, running, backoff, listed, until };
}

test('lists in pages, shows nothing of a list until it is whole, and watches from its version', async () => {
  const { api, cache, changes } = await start({ namespace: 'ns', labelSelector: 'a=b', pageSize: 1 });
  (await api.next()).reply(page('7', [object('a', '1')], 'next'));
  const second = await api.next();
  expect(second).toMatchObject({ path: '/api/v1/namespaces/ns/pods', query: { continue: 'next', limit: '1' } });
  expect(cache.health()).toMatchObject({ synced: false, size: 0 });

  second.reply(page('7', [object('b', '2')]));
  await cache.synced;
  expect(changes).toEqual(['added a 1', 'added b 2']);
  expect((await api.next()).query).toMatchObject({
    watch: 'true',
    resourceVersion: '7',
    allowWatchBookmarks: 'true',
    labelSelector: 'a=b',
  });
});

test('applies events, and goes on from the last bookmark when the watch closes', async () => {
  const { api, cache, changes, listed } = await start();
  const watch = await listed('1', [object('a', '1')]);
  watch.emit('MODIFIED', object('a', '2'));
  watch.emit('ADDED', object('b', '3'));
  watch.emit('DELETED', object('a', '4'));
  watch.emit('BOOKMARK', { metadata: { resourceVersion: '90' } });
  watch.response.end();

  expect((await api.next()).query).toMatchObject({ watch: 'true', resourceVersion: '90' });
  expect(changes).toEqual(['added a 1', 'modified a 1>2', 'added b 3', 'deleted a 4']);
  expect(cache.list()).toEqual([object('b', '3')]);
  expect(cache.get('ns/b')).toBe(cache.get({ namespace: 'ns', name: 'b' }));
});

const ahead = { code: 504, message: 'Too large', details: { causes: [{ reason: 'ResourceVersionTooLarge' }] } };

test.each([
  { name: 'a 410 event', fault: (watch) => watch.emit('ERROR', { code: 410, reason: 'Expired', message: 'too old' }) },
  { name: 'a 410 reply', fault: (watch) => watch.fail(410, 'Expired') },
  { name: 'a version that etcd has not reached', fault: (watch) => watch.emit('ERROR', ahead) },
  { name: 'an event with no object', fault: (watch) => watch.emit('ADDED', null) },
])('after $name it lists again and reports what it missed', async ({ fault }) => {
  const { changes, listed, backoff } = await start();
  fault(await listed('4', [object('same', '1'), object('changed', '2'), object('gone', '3'), object('reused', '4')]));
  changes.length = 0;
  await backoff();

  const now = [
    object('same', '1'),
    object('changed', '5'),
    object('reused', '7', { uid: 'new' }),
    object('fresh', '8'),
  ];
  expect((await listed('9', now)).query.resourceVersion).toBe('9');
  expect(changes).toEqual([
    'deleted gone 3',
    'modified changed 2>5',
    'deleted reused 4',
    'added reused 7',
    'added fresh 8',
  ]);
});

test.each([
  { name: 'a 500', fault: (watch) => watch.fail(500, 'InternalError') },
  { name: 'a 429', fault: (watch) => watch.fail(429, 'TooManyRequests') },
  { name: "a proxy's 502", fault: (watch) => watch.reply('<html>Bad Gateway</html>', 502) },
  { name: 'a close in the middle of an event', fault: (watch) => watch.response.end('{"type":"ADD') },
  { name: 'a close with nothing said', fault: (watch) => watch.response.end() },
  { name: 'a cut', fault: (watch) => watch.response.write('{', () => watch.response.destroy()) },
])('after $name it waits longer each time, and watches on without a list', async ({ fault }) => {
  const { api, cache, listed, backoff, until } = await start();
  let watch = await listed('4', []);
  const waits = [];
  for (let round = 0; round < 3; round++) {
    fault(watch);
    waits.push(await backoff());
    watch = await api.next();
    expect(watch.query).toMatchObject({ watch: 'true', resourceVersion: '4' });
  }
  expect(waits).toEqual([100, 200, 400]);
  watch.emit('ADDED', object('a', '5'));
  await until(() => cache.get('ns/a'));
  expect(cache.health()).toMatchObject({ failing: undefined, lists: 1 });
});

test('keeps trying a list that fails, tells of it, and discards the pages of a broken one', async () => {
  const onError = vi.fn();
  const { api, cache, changes, listed, backoff } = await start({ onError });
  (await api.next()).fail(403, 'Forbidden', { 'Retry-After': '7' });
  expect(await backoff()).toBe(7000);
  expect(cache.health()).toMatchObject({ synced: false, errors: 1, failing: { error: { code: 403 } } });
  expect(onError).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ code: 403 }));

  (await api.next()).reply(page('2', [object('stale', '1')], 'next'));
  (await api.next()).fail(410, 'Expired');
  await backoff();
  await listed('3', [object('a', '3')]);
  expect(changes).toEqual(['added a 3']);
});

test('opens a silent watch again, but not one that still sends events', async () => {
  const { api, cache, clock, listed, until } = await start({ silenceMs: 90_000 });
  const watch = await listed('1', []);
  await clock.advance(80_000);
  watch.emit('ADDED', object('a', '2'));
  await until(() => cache.get('ns/a'));
  await clock.advance(80_000);
  watch.emit('ADDED', object('b', '3'));
  await until(() => cache.get('ns/b'));

  await clock.advance(90_000);
  expect((await api.next()).query).toMatchObject({ watch: 'true', resourceVersion: '3' });
  await until(() => watch.response.destroyed);
});

test('keeps indexes current, over slimmed objects', async () => {
  const indexes = { team: (pod) => pod.metadata.labels.team, tags: (pod) => pod.metadata.labels.tags?.split('.') };
  const { cache, listed, until } = await start({ indexes, transform: withoutManagedFields });
  const names = (index, value) => cache.byIndex(index, value).map((pod) => pod.metadata.name);
  const managed = { metadata: { ...object('b', '2', { team: 'x' }).metadata, managedFields: [{}] } };
  const watch = await listed('2', [object('a', '1', { team: 'x', tags: 'x.__proto__' }), managed]);
  expect([names('team', 'x'), names('tags', 'x'), names('tags', '__proto__')]).toEqual([['a', 'b'], ['a'], ['a']]);
  expect(cache.get('ns/b').metadata).not.toHaveProperty('managedFields');

  watch.emit('MODIFIED', object('a', '3', { team: 'y' }));
  watch.emit('DELETED', object('b', '4', { team: 'x' }));
  await until(() => !cache.get('ns/b'));
  expect([names('team', 'x'), names('team', 'y'), names('tags', 'x')]).toEqual([[], ['a'], []]);
});

test('an object that breaks the transform, an index or a handler harms no other', async () => {
  const failOn = (name) => (pod) => {
    if (pod.metadata.name === name) throw new Error(name);
  };
  const transform = (pod) => failOn('transform')(pod) ?? pod;
  const { cache, changes, logger, listed, until } = await start({ transform, indexes: { any: failOn('index') } });
  cache.onChange(({ object }) => failOn('throws')(object));
  cache.onChange(async ({ object }) => failOn('rejects')(object));

  await listed(
    '5',
    ['transform', 'index', 'throws', 'rejects', 'fine'].map((name) => object(name, '1')),
  );
  await until(() => logger.error.mock.calls.length === 4);
  expect(changes).toEqual(['added throws 1', 'added rejects 1', 'added fine 1']);
});

test('when stopped before its first list it fails those who wait, and leaves no timer', async () => {
  const { api, cache, clock, stop, running } = await start();
  await api.next();
  stop.abort(new Error('shutting down'));
  await running;
  await expect(cache.synced).rejects.toThrow('shutting down');
  expect(clock.pendingTimers).toBe(0);
});
