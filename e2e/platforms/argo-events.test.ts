import { beforeAll, describe, expect, test } from 'vitest';
import { sh } from '../steps/templates.ts';
import { apiUserRights, eventually, installedApi, useSandbox } from '../support/index.ts';

const sandbox = useSandbox('argo-events');
const kinds = [
  {
    kind: 'EventSource',
    plural: 'eventsources',
    segment: 'event-sources',
    field: 'eventSource',
    label: 'eventsource-name',
    filter: 'eventName',
  },
  {
    kind: 'Sensor',
    plural: 'sensors',
    segment: 'sensors',
    field: 'sensor',
    label: 'sensor-name',
    filter: 'triggerName',
  },
];
let api;

beforeAll(async () => {
  api = installedApi.as(await sandbox.account('user', await apiUserRights()));
});

describe.each(kinds)('$plural', ({ kind, plural, segment, field, label, filter }) => {
  test('are served once their CRD is installed', async ({ onTestFinished }) => {
    const all = `/api/v1/${segment}/${sandbox.name}`;
    expect((await api.call(`GET ${all}`)).json.message).toContain('Install Argo Events');

    // As Argo Events' own, which checks no field.
    const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
    const spec = {
      group: 'argoproj.io',
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1alpha1', served: true, storage: true, schema }],
    };
    const crd = {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: `${plural}.argoproj.io` },
      spec,
    };
    await sandbox.kubectl(['create', '--filename=-'], { input: JSON.stringify(crd) });
    onTestFinished(() => sandbox.kubectl(['delete', 'crd', crd.metadata.name]));
    await eventually(() => api.json(`GET ${all}`));

    const changes = await api.stream(`GET /api/v1/stream/${segment}/${sandbox.name}`);
    const created = await api.json(`POST ${all}`, {
      [field]: { metadata: { name: 'a', labels: { team: 'x' } }, spec: { novel: 1 } },
    });
    await api.json(`PUT ${all}/a`, { [field]: { ...created, spec: { novel: 2 } } });
    expect((await api.call(`PUT ${all}/b`, { body: { [field]: created } })).status).toBe(400);
    expect((await api.json(`GET ${all}/a`)).spec).toEqual({ novel: 2 });
    expect((await api.json(`GET ${all}?listOptions.labelSelector=team%3Dx`)).items).toHaveLength(1);
    expect((await api.json(`GET ${all}?listOptions.labelSelector=team%3Dy`)).items).toBeNull();
    expect(await api.json(`DELETE ${all}/a`)).toEqual({});
    expect((await api.call(`GET ${all}/a`)).json).toMatchObject({
      code: 5,
      message: expect.stringContaining('"a" not found'),
    });
    for (const type of ['ADDED', 'MODIFIED', 'DELETED'])
      expect((await changes.next()).value.result).toMatchObject({ type, object: { kind } });
    await changes.return();
  });

  test("have their pods' logs, by the fields of each line", async () => {
    const logs = `GET /api/v1/stream/${segment}/${sandbox.name}/logs?name=a`;
    const following = await api.stream(`${logs}&podLogOptions.follow=true&${filter}=wanted`);
    const lines = ['other', 'wanted'].map(
      (value) => `echo '${JSON.stringify({ level: 'warn', msg: value, [filter]: value })}'`,
    );
    const containers = [sh(['echo plain', ...lines].join(';'), { name: 'main' })];
    await sandbox.apply({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: plural, labels: { [label]: 'a' } },
      spec: { restartPolicy: 'Never', containers },
    });
    expect((await following.next()).value.result).toMatchObject({
      namespace: sandbox.name,
      [`${field}Name`]: 'a',
      level: 'warn',
      msg: 'wanted',
    });
    await following.return();
    const entries = await Array.fromAsync(await api.stream(`${logs}&grep=plain|other`));
    expect(entries.map(({ result }) => result.msg)).toEqual(['plain', 'other']);
  });
});
