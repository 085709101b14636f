import type { Workflow } from '@tiphys/core';
import { beforeAll, describe, expect, test } from 'vitest';
import { serverlessRules, useAdmissionRules } from './steps/admission.ts';
import { acting, agentsGone, chains, configMap, single, startEchoServer } from './support/agent/fixtures.ts';
import { agentRights, allow, nodeOf, useSandbox } from './support/index.ts';

const ends = (workflow: Workflow, name: string) => `${nodeOf(workflow, name).phase}: ${nodeOf(workflow, name).message}`;
const echoed = (workflow: Workflow, name: string) => JSON.parse(nodeOf(workflow, name).outputs?.result ?? '');

describe('in a namespace that refuses root, init containers and the downward API', () => {
  const rights = [
    allow('list watch', 'argoproj.io', 'workflowtasksets'),
    allow('patch', 'argoproj.io', 'workflowtasksets/status'),
  ];
  const ns = useSandbox('least', { rights });
  useAdmissionRules(ns, {
    ...serverlessRules,
    'a read-only root':
      "!object.metadata.name.endsWith('-agent') || object.spec.containers.all(c, c.securityContext.readOnlyRootFilesystem)",
  });
  const headers = [{ name: 'Authorization', valueFrom: { secretKeyRef: { name: 'my-minio-cred', key: 'accesskey' } } }];
  let url: string;

  beforeAll(async () => {
    await ns.kubectl(['label', 'namespace', ns.name, 'pod-security.kubernetes.io/enforce=restricted']);
    url = await startEchoServer(ns);
  });

  test('HTTP steps run with the least rights', async () => {
    const done = await ns.run(
      chains({
        post: [
          {
            http: { url, method: 'POST', headers: [{ name: 'X-Workflow', value: '{{workflow.name}}' }], body: 'hello' },
          },
        ],
        missing: [
          { http: { url: `${url}/404` } },
          { http: { url: `${url}/404`, successCondition: 'response.statusCode == 404' } },
        ],
        slow: [{ http: { url: `${url}/hang`, timeoutSeconds: 1 } }],
        flaky: [{ http: { url: `${url}/flaky` }, retryStrategy: { limit: 2 } }],
      }),
    );
    expect(nodeOf(done, 'post-0')).toMatchObject({ type: 'HTTP', phase: 'Succeeded' });
    expect(echoed(done, 'post-0')).toMatchObject({
      method: 'POST',
      headers: { 'x-workflow': done.metadata.name },
      body: 'hello',
    });
    expect(ends(done, 'missing-0')).toBe('Failed: received non-2xx response code: 404');
    expect(echoed(done, 'missing-0')).toMatchObject({ method: 'GET' });
    expect(nodeOf(done, 'missing-1').phase).toBe('Succeeded');
    expect(ends(done, 'slow-0')).toContain('timed out after 1 s');
    expect(['flaky-0(0)', 'flaky-0(1)', 'flaky-0(2)'].map((name) => nodeOf(done, name).phase)).toEqual([
      'Failed',
      'Failed',
      'Succeeded',
    ]);
    await agentsGone(ns, done);
  });

  test("a header comes from a Secret that the step's account may read", async () => {
    await ns.account('caller', [...agentRights, { ...allow('get', '', 'secrets'), resourceNames: ['my-minio-cred'] }]);
    const done = await ns.run(single({ http: { url, headers }, serviceAccountName: 'caller' }));
    expect(echoed(done, 'WF').headers.authorization).toBe('admin');
  });

  test('each missing right ends its step with the verb and resource to grant', async () => {
    const job = { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'x' } };
    const steps = {
      '"get" on "secrets".': { http: { url, headers } },
      '"create" on "jobs" in API group "batch".': acting('create', job),
      '"get" on "configmaps".': acting('apply', configMap('x')),
      '"patch" on "configmaps".': acting('patch', configMap('x')),
      '"update" on "configmaps".': acting('replace', configMap('x', {}, { resourceVersion: '1' })),
      '"delete" on "configmaps".': acting('delete', configMap('x')),
      '"list" on "configmaps".': { resource: { action: 'delete', flags: ['cm', '--all'] } },
    };
    const done = await ns.run(chains({ step: Object.values(steps) }));
    for (const [index, right] of Object.keys(steps).entries()) {
      expect(ends(done, `step-${index}`)).toContain(`Grant service account "default" the verb ${right}`);
    }
  });
});

describe('an agent that cannot start', () => {
  const ns = useSandbox('no-agent', { rights: [] });
  const step = { resource: { action: 'get', flags: ['cm', 'x'] } };
  const patched = (container: object) => ({
    podSpecPatch: JSON.stringify({ containers: [{ name: 'main', ...container }] }),
  });

  test.for([
    {
      cause: 'no right to report',
      spec: {},
      reason: 'Grant service account "default" the verb "patch" on "workflowtasksets/status"',
    },
    { cause: 'a missing account', spec: { serviceAccountName: 'absent' }, reason: 'serviceaccount "absent" not found' },
    { cause: 'a bad image', spec: patched({ image: 'Not An Image' }), reason: 'InvalidImageName' },
    { cause: 'a refused pod', spec: patched({ ports: [{ containerPort: 0 }] }), reason: 'containerPort' },
    {
      cause: 'a crash loop',
      spec: patched({ image: 'busybox', command: ['sh', '-c', 'echo no licence; exit 2'] }),
      reason: '(exit code 2): no licence',
    },
  ])('fails its steps for $cause', async ({ spec, reason }) => {
    const done = await ns.run(chains({ a: [step], b: [step] }, spec));
    for (const name of ['a-0', 'b-0']) {
      expect(ends(done, name)).toMatch(/^Error: the agent cannot start/);
      expect(ends(done, name)).toContain(reason);
    }
    await agentsGone(ns, done);
  });

  test('leaves its steps pending, with the reason, while no node fits', async () => {
    const submitted = await ns.submit(single(step, { nodeSelector: { absent: 'label' } }));
    const latest = await ns.waitFor(submitted, ({ status }) =>
      Object.values(status?.nodes ?? {}).some(({ message }) => message),
    );
    expect(ends(latest, 'WF')).toMatch(/^Pending: waiting for the agent's pod: Unschedulable/);
  });
});
