import { expect, test } from 'vitest';
import {
  hasLocation,
  keyOf,
  locationOf,
  relocate,
  repositoryLocation,
  secretsOf,
  storeOf,
  withKey,
  withSubPath,
} from './artifact-location.ts';

const bucket = { endpoint: 'store:9000', bucket: 'b' };

test.each([
  { location: {}, store: undefined, key: undefined, complete: false },
  { location: { archiveLogs: true }, store: undefined, key: undefined, complete: false },
  { location: { s3: { key: 'k' } }, store: 's3', key: 'k', complete: false },
  { location: { s3: bucket }, store: 's3', key: undefined, complete: false },
  { location: { s3: { ...bucket, key: 'k' } }, store: 's3', key: 'k', complete: true },
  { location: { azure: { endpoint: 'e', container: 'c', blob: 'k' } }, store: 'azure', key: 'k', complete: true },
  { location: { http: { url: 'https://h/a%20b?x=1' } }, store: 'http', key: '/a b', complete: true },
  { location: { artifactory: { url: '/repo/k' } }, store: 'artifactory', key: '/repo/k', complete: false },
  { location: { git: { repo: 'r' } }, store: 'git', key: undefined, complete: true },
  { location: { raw: { data: '' } }, store: 'raw', key: undefined, complete: true },
  { location: { plugin: { key: 'k' } }, store: 'plugin', key: 'k', complete: false },
])('describes $location', ({ location, store, key, complete }) => {
  expect([storeOf(location), keyOf(location), hasLocation(location)]).toEqual([store, key, complete]);
});

test('a key stays text in a URL', () => {
  const moved = withKey({ http: { url: 'https://h/old?x=1' } }, 'a?b#c%d');
  expect(moved.http.url).toBe('https://h/a%3Fb%23c%25d?x=1');
  expect(keyOf(moved)).toBe('/a?b#c%d');
});

test.each([
  { name: 'a key-only artifact', given: { s3: { key: 'k' } }, want: { s3: { ...bucket, key: 'k' } } },
  { name: 'a key of another store', given: { gcs: { key: 'k' } }, want: { s3: { ...bucket, key: 'k' } } },
  { name: 'empty fields', given: { s3: { bucket: '', key: 'k' } }, want: { s3: { ...bucket, key: 'k' } } },
  {
    name: 'its own bucket',
    given: { s3: { bucket: 'x', key: 'k' } },
    want: { s3: { ...bucket, bucket: 'x', key: 'k' } },
  },
  { name: 'a complete artifact', given: { gcs: { bucket: 'g', key: 'k' } }, want: { gcs: { bucket: 'g', key: 'k' } } },
  { name: 'no key', given: {}, want: {} },
])('relocates $name', ({ given, want }) => {
  const repository = { archiveLogs: true, s3: { ...bucket, key: 'wf/pod' } };
  expect(relocate({ name: 'a', ...given }, repository)).toEqual({ name: 'a', ...want });
});

test("takes the repository's configuration only for the same plugin", () => {
  const repository = { plugin: { name: 'p', configuration: 'c', key: 'wf' } };
  expect(relocate({ plugin: { name: 'p', key: 'k' } }, repository).plugin).toEqual({ ...repository.plugin, key: 'k' });
  expect(relocate({ plugin: { name: 'q', key: 'k' } }, repository).plugin).toEqual({ name: 'q', key: 'k' });
});

test('applies a subPath once', () => {
  const artifact = { name: 'a', subPath: 'x', s3: { key: 'dir/' } };
  expect(withSubPath(artifact, './x/y.txt')).toEqual({ name: 'a', s3: { key: 'dir/x/y.txt' } });
  expect(locationOf(artifact)).toEqual({ s3: { key: 'dir/' } });
  expect(() => withSubPath({ name: 'a', raw: { data: '' } }, 'x')).toThrow('a raw artifact has no key');
});

const folder = '{{workflow.namespace}}/{{workflow.name}}/{{workflow.uid}}';

test.each([
  { repository: { s3: bucket }, key: `${folder}/{{pod.name}}` },
  { repository: { s3: bucket }, run: 2, key: `${folder}/run_2/{{pod.name}}` },
  { repository: { s3: { keyPrefix: 'p/' } }, key: `p/${folder}/{{pod.name}}` },
  { repository: { s3: { keyPrefix: 'p', keyFormat: '{{pod.name}}' } }, run: 1, key: '{{pod.name}}' },
  { repository: { gcs: {} }, run: 1, key: `${folder}/run_1/{{pod.name}}` },
  { repository: { azure: {} }, key: `${folder}/{{pod.name}}` },
  { repository: { azure: { blobNameFormat: 'x' } }, key: 'x' },
  { repository: { plugin: { name: 'p' } }, key: `${folder}/{{pod.name}}` },
  { repository: { artifactory: { repoURL: 'https://h/repo/' } }, key: `/repo/${folder}/{{pod.name}}` },
  { repository: {}, key: undefined },
])('the key of $repository in run $run is $key', ({ repository, run, key }) => {
  expect(keyOf(repositoryLocation(repository, run))).toBe(key);
});

test('lists each Secret key once', () => {
  const [one, two] = [
    { name: 's', key: 'one' },
    { name: 's', key: 'two' },
  ];
  const encryptionOptions = { serverSideCustomerKeySecret: two };
  const s3 = { accessKeySecret: one, secretKeySecret: one, caSecret: { key: '' }, encryptionOptions };
  expect(secretsOf({ s3 })).toEqual([one, two]);
});
