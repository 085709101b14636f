import { describe, expect, test } from 'vitest';
import { guardFor } from './policy.ts';

const uid = '11111111-1111-1111-1111-111111111111';
const other = '22222222-2222-2222-2222-222222222222';
const workflow = { namespace: 'team', name: 'wf', uid, creationTimestamp: '2030-01-01T00:00:00Z' };
const secrets = { accessKeySecret: { name: 's', key: 'a' }, secretKeySecret: { name: 's', key: 'b' } };

function verdictOn(location, declared, owner = workflow) {
  try {
    const { identityRefusal, ownIdentitySince } = guardFor(location, owner, { declared, namespace: 'argo' });
    if (identityRefusal) return 'Secrets only';
    return ownIdentitySince ? `identity since ${ownIdentitySince.getUTCFullYear()}` : 'identity';
  } catch (error: any) {
    return error.httpStatus;
  }
}

describe('where the server goes', () => {
  const minio = { endpoint: 'minio.argo.svc.cluster.local:9000', insecure: true, bucket: 'b', ...secrets };
  const declared = [{ s3: minio }, { artifactory: { repoURL: 'https://store.example/repo' } }];
  const s3 = (change) => ({ s3: { ...minio, key: 'k', ...change } });
  const aws = (endpoint) => s3({ endpoint, insecure: false });
  const azure = (endpoint) => ({ azure: { endpoint, container: 'c', blob: 'k' } });
  const artifactory = (url) => ({ artifactory: { url } });

  test.each([
    s3({}),
    s3({ bucket: 'another', endpoint: 'minio:9000' }),
    s3({ endpoint: 'http://minio.argo:9000/' }),
    aws('s3.amazonaws.com'),
    aws('s3.eu-west-1.amazonaws.com'),
    azure('https://account.blob.core.windows.net'),
    artifactory('https://store.example/repo/a/b'),
    { gcs: { bucket: 'any', key: 'k' } },
    { raw: { data: 'text' } },
  ])('%j is opened with Secrets', (location) => {
    expect(verdictOn(location, declared)).toBe('Secrets only');
  });

  test.each([
    s3({ endpoint: 'internal.example:9000' }),
    s3({ endpoint: 'minio.team:9000' }),
    s3({ endpoint: 'minio.argo:9001' }),
    s3({ endpoint: 'minio.argo:9000/admin' }),
    s3({ endpoint: 'minio.argo:9000@internal.example' }),
    s3({ addressingStyle: 'virtual-hosted' }),
    s3({ bucket: '..' }),
    s3({ key: 'a/../../admin' }),
    s3({ region: 'internal.example/' }),
    aws('internal-1.eu-west-1.elb.amazonaws.com'),
    aws('s3.amazonaws.com.internal.example'),
    azure('https://internal.example/account.blob.core.windows.net'),
    artifactory('https://internal.example/repo/a'),
    artifactory('https://store.example/repo2/a'),
    artifactory('https://store.example/repo/%2e%2e/api'),
    artifactory('https://store.example/repo/..%2fapi'),
    artifactory('https://store.example/repo/a?properties'),
  ])('%j is refused', (location) => {
    expect(verdictOn(location, declared)).toBe(403);
  });

  test.each([{ http: { url: 'https://store.example/repo/a' } }, { git: { repo: 'r' } }, { plugin: { name: 'p' } }])(
    '%j is not served',
    (location) => expect(verdictOn(location, declared)).toBe(501),
  );
});

describe("the server's identity", () => {
  const bucket = { endpoint: 's3.amazonaws.com', bucket: 'b', useSDKCreds: true };

  test.each([
    { key: `team/wf/${uid}/pod/a.tgz`, want: 'identity' },
    { key: `team/cached/${other}/run_1/pod/a/b`, want: 'identity' },
    { key: `uploads/team/${other}/file`, want: 'identity' },
    { key: `rival/wf/${other}/pod/a.tgz`, want: 'Secrets only' },
    { key: `team2/wf/${other}/pod/a.tgz`, want: 'Secrets only' },
    { key: `uploads/rival/${other}/file`, want: 'Secrets only' },
    { key: 'team/team-pod/a.tgz', want: 'Secrets only' },
    { key: 'team', want: 'Secrets only' },
    { key: '/', want: 'Secrets only' },
    { key: `team/wf/${uid}/../../../rival`, want: 403 },
    { key: 'wf/wf-step-1/a.tgz', want: 'identity since 2030' },
    { key: 'rival/rival-step-1/a.tgz', want: 'Secrets only' },
    { key: `wf/wf-build/${other}/pod/a.tgz`, want: 'Secrets only' },
    { key: 'wf/wf-build', want: 'Secrets only' },
    { given: { keyPrefix: 'p/' }, key: `p/team/wf/${uid}/pod/a`, want: 'identity' },
    { given: { keyPrefix: 'p/' }, key: `team/wf/${uid}/pod/a`, want: 'Secrets only' },
    { given: { keyPrefix: 'p/' }, key: `p/wf/wf-build/${other}/pod/a`, want: 'Secrets only' },
    { given: { keyFormat: 'x/{{ workflow.namespace }}/{{pod.name}}' }, key: 'x/team/any/a', want: 'identity' },
    { given: { keyFormat: 'x/{{workflow.namespace}}/{{pod.name}}' }, key: 'x/rival/wf/a', want: 'Secrets only' },
    { given: { keyFormat: '{{workflow.uid}}' }, key: `${uid}/a`, want: 'identity' },
    { given: { keyFormat: '{{workflow.uid}}' }, key: `${other}/a`, want: 'Secrets only' },
    {
      given: { keyFormat: '{{workflow.creationTimestamp.Y}}/{{workflow.name}}' },
      key: '2030/wf/a',
      want: 'identity since 2030',
    },
    { given: { keyFormat: '{{workflow.namespace}}-{{workflow.name}}' }, key: 'team-b-wf/a', want: 'Secrets only' },
    { given: { keyFormat: 'models' }, key: 'models/a', want: 'identity' },
    { given: { keyFormat: 'models' }, key: 'models2/a', want: 'Secrets only' },
    { given: { keyFormat: '/' }, key: 'any', want: 'identity' },
  ])('with $given, $key: $want', ({ given, key, want }) => {
    expect(verdictOn({ s3: { ...bucket, key } }, [{ s3: { ...bucket, ...given } }])).toBe(want);
  });

  const key = `team/wf/${uid}/pod/a`;
  const azure = { endpoint: 'https://a.blob.core.windows.net', container: 'c', useSDKCreds: true };

  test.each([
    { declared: { gcs: { bucket: 'b' } }, location: { gcs: { bucket: 'b', key } }, want: 'identity' },
    { declared: { azure }, location: { azure: { ...azure, blob: key } }, want: 'identity' },
    { declared: { gcs: { bucket: 'b' } }, location: { gcs: { bucket: 'c', key } } },
    { declared: { azure }, location: { azure: { ...azure, endpoint: 'https://b.blob.core.windows.net', blob: key } } },
    { declared: { s3: bucket }, location: { s3: { ...bucket, bucket: 'c', key } } },
    { declared: { s3: bucket }, location: { s3: { ...bucket, roleARN: 'admin', key } } },
    { declared: { s3: { ...bucket, useSDKCreds: false, ...secrets } }, location: { s3: { ...bucket, key } } },
  ])('goes to the declared bucket and role alone: $location', ({ declared, location, want = 'Secrets only' }) => {
    expect(verdictOn(location, [declared])).toBe(want);
  });
});
