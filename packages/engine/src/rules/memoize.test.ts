import { describe, expect, test } from 'vitest';
import { play, Stage, type StageOptions } from '../testing/stage.ts';

const specOf = ({ key = 'k', name = 'cache', maxAge = '1h', top = '', called = 'cached' } = {}) => `
  ${top}
  main:
    steps:
      - - {name: a, template: ${called}}
      - - {name: pause, template: pause}
      - - {name: b, template: ${called}}
  templates:
    - {name: pause, suspend: {duration: 1m}}
    - name: cached
      memoize: {key: '${key}', maxAge: '${maxAge}', cache: {configMap: {name: '${name}'}}}
      container: {image: i, command: [say, hi]}
      outputs: {parameters: [{name: text, valueFrom: {path: /text}}], artifacts: [{name: file, path: /file}]}
    - name: outer
      memoize: {key: outer, cache: {configMap: {name: cache}}}
      steps: [[{name: inner, template: cached}]]
      outputs: {artifacts: [{name: passed, from: '{{steps.inner.outputs.artifacts.file}}'}]}`;

const cacheOf = (entry: object | string) => ({
  metadata: { labels: { 'workflows.argoproj.io/configmap-type': 'Cache' } },
  data: {
    k: typeof entry === 'string' ? entry : JSON.stringify({ creationTimestamp: '2030-01-01T00:00:00Z', ...entry }),
  },
});
const faultOf = (stage: Stage) => stage.status.conditions.find(({ type }) => type === 'CacheError')?.message;
const cacheEvents = (stage: Stage) =>
  stage.effects.flatMap(({ input }) => (input.event?.reason.startsWith('Cache') ? [input.event.reason] : []));

test.each([
  { maxAge: '1h', hit: true, started: ['a'] },
  { maxAge: '30s', hit: false, started: ['a', 'b'] },
])('within $maxAge hits: $hit', ({ maxAge, hit, started }) => {
  const stage = play(specOf({ key: 'k-{{workflow.name}}', maxAge }));
  expect(stage.started).toEqual(started);
  expect(stage.node('b')).toMatchObject({
    memoizationStatus: { hit, key: 'k-wf', cacheName: 'cache' },
    outputs: { parameters: [{ name: 'text', value: 'hi' }] },
  });
  expect(faultOf(stage)).toBeUndefined();
});

describe('an entry', () => {
  test.each([
    { name: 'of this namespace', in: 'cache.ns', entry: { namespace: 'ns' }, hit: true },
    { name: 'without outputs', in: 'cache.ns', entry: { namespace: 'ns', outputs: null }, hit: true },
    { name: 'of another namespace', in: 'cache.other', entry: { namespace: 'other' } },
    { name: 'copied from another namespace', in: 'cache.ns', entry: { namespace: 'other' } },
    { name: 'that Argo wrote', in: 'cache', entry: {} },
    { name: 'that Argo wrote under a name like ours', in: 'cache.ns', entry: {} },
    { name: 'that Argo wrote, with one managed namespace', in: 'cache', entry: {}, managed: 'ns' },
    {
      name: "that Argo wrote, if only the controller's is managed",
      in: 'cache',
      entry: {},
      managed: 'argo',
      hit: true,
    },
    { name: 'that is not JSON', in: 'cache.ns', entry: '{' },
    { name: 'that is null', in: 'cache', entry: 'null', managed: 'argo' },
    { name: 'with malformed outputs', in: 'cache.ns', entry: { namespace: 'ns', outputs: { parameters: 1 } } },
  ])('$name hits: $hit', ({ entry, managed, hit = false, ...where }) => {
    const stage = play(specOf(), { configMaps: { [where.in]: cacheOf(entry) }, managedNamespace: managed });
    expect([stage.node('a').memoizationStatus.hit, stage.node('b').memoizationStatus.hit]).toEqual([hit, true]);
  });

  test.each([
    ['cache.other', /^cache\.other\.ns$/],
    ['workflow-controller-configmap', /^workflow-controller-configmap\.ns$/],
    ['c'.repeat(253), /^[0-9a-f]{64}\.ns$/],
  ])("goes to its own namespace's ConfigMap, whatever the cache's name (%#)", (name, want) => {
    const { configMaps } = play(specOf({ name })).options;
    expect(Object.keys(configMaps ?? {})).toEqual([expect.stringMatching(want)]);
  });
});

describe('a step succeeds, and the fault is reported, with', () => {
  const failing = (kind: string, transient: boolean) => ({
    failures: { [`${kind} cache.ns`]: { message: 'the cause', transient } },
  });

  test.each<{ name: string; spec?: object; options?: StageOptions; fault: string }>([
    { name: 'no right to read', options: failing('getConfigMap', false), fault: 'so the step runs: the cause' },
    { name: 'an outage of reads', options: failing('getConfigMap', true), fault: 'so the step runs: the cause' },
    { name: 'a refused write', options: failing('saveMemo', false), fault: 'was not saved: the cause' },
    { name: 'an outage of writes', options: failing('saveMemo', true), fault: 'was not saved: the cause' },
    { name: 'an invalid key', spec: { key: '{{workflow.name}}/x' }, fault: 'invalid cache key' },
    { name: 'a path for a name', spec: { name: '../{{workflow.name}}' }, fault: 'invalid ConfigMap name' },
    { name: 'an invalid maxAge', spec: { maxAge: '{{workflow.name}}' }, fault: 'invalid duration' },
    {
      name: 'a ConfigMap of another kind',
      options: { configMaps: { 'cache.ns': { data: {} } } },
      fault: 'not a cache',
    },
  ])('$name', ({ spec, options, fault }) => {
    const stage = new Stage(specOf(spec), options).play();
    expect([stage.status.phase, stage.started]).toEqual(['Succeeded', ['a', 'b']]);
    expect(faultOf(stage)).toContain(fault);
    expect(cacheEvents(stage)).toEqual(['CacheError']);
  });
});

describe('artifact GC', () => {
  const onCompletion = 'artifactGC: {strategy: OnWorkflowCompletion}';
  const onDeletion = 'artifactGC: {strategy: OnWorkflowDeletion}';
  const withTtl = (seconds: number) => `${onDeletion}\n  ttlStrategy: {secondsAfterSuccess: ${seconds}}`;
  /** The caches that another workflow, whose UID is `maker`, leaves behind. */
  const filledBy = (spec: string, configMaps = {}, workflows: string[] = []) => {
    const stage = new Stage(spec, { configMaps, workflows }).play();
    return JSON.parse(
      JSON.stringify(stage.options.configMaps).replaceAll(String.raw`:\"uid\"`, String.raw`:\"maker\"`),
    );
  };

  describe.each(['cached', 'outer'])('of the artifacts of %s', (called) => {
    test.each([
      { name: 'none', top: '', hit: true },
      { name: 'Never', top: 'artifactGC: {strategy: Never}', hit: true },
      { name: 'on completion', top: onCompletion, workflows: ['maker'] },
      { name: 'on deletion, while the maker exists', top: onDeletion, workflows: ['maker'], hit: true },
      { name: 'on deletion, once the maker is gone', top: onDeletion },
      { name: 'on deletion, when the maker expires soon', top: withTtl(600), workflows: ['maker'] },
      { name: 'on deletion, when the maker expires late', top: withTtl(600_000), workflows: ['maker'], hit: true },
    ])('$name: another workflow hits: $hit', ({ top, workflows, hit = false }) => {
      const stage = play(specOf({ called }), { configMaps: filledBy(specOf({ top, called })), workflows });
      expect([stage.node('a').memoizationStatus.hit, stage.node('b').memoizationStatus.hit]).toEqual([hit, true]);
      expect(cacheEvents(stage)).toEqual(hit ? [] : ['CacheEntryCollected']);
    });
  });

  test('on completion leaves hits to the same run, but not to its manual retry', () => {
    const stage = new Stage(specOf({ top: onCompletion })).play();
    expect(stage.started).toEqual(['a']);
    // As the collector leaves it.
    stage.edit(({ metadata }) => delete metadata.finalizers);
    stage.retry({ restartSuccessful: true, nodeFieldSelector: 'displayName=a' }).play();
    expect(stage.started).toEqual(['a']);
  });

  test("of a hit's artifacts is not hidden by an entry that passes them on", () => {
    const configMaps = filledBy(specOf({ called: 'outer' }), filledBy(specOf({ top: onDeletion })), ['maker']);
    expect(play(specOf({ called: 'outer' }), { configMaps }).started).toEqual(['a.inner']);
  });

  test.each([
    { name: 'main-logs', top: '', hit: true },
    { name: 'main-logs', top: onCompletion, hit: true },
    { name: 'file', top: onCompletion, hit: false },
  ])("is assumed of $name in Argo's entry as in this workflow: $top", ({ name, top, hit }) => {
    const artifacts = [{ name, s3: { key: 'old' } }];
    const configMaps = { cache: cacheOf({ outputs: { artifacts } }) };
    const { memoizationStatus, outputs } = play(specOf({ top }), { configMaps, managedNamespace: 'argo' }).node('a');
    expect(memoizationStatus.hit).toBe(hit);
    expect(JSON.stringify(outputs).includes('"old"')).toBe(top === '');
  });
});
