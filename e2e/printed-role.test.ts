import { Discovery } from '@tiphys/kube';
import { knownKinds } from '@tiphys/rbac';
import { expect, test } from 'vitest';
import { rightsIn } from '../apps/cli/src/offline/rbac-files.ts';
import { client, useSandbox } from './support/index.ts';

const sandbox = useSandbox('printed-role', { rights: [] });

const manifestOf = (kind, name, more = {}) => JSON.stringify({ apiVersion: 'v1', kind, metadata: { name }, ...more });
const quota = { status: { hard: { secrets: '100' } } };

// Each has a type of its own, so that none can borrow another's rights.
const actions = {
  'apply-new': { action: 'apply', manifest: manifestOf('ConfigMap', 'applied') },
  'apply-again': { action: 'apply', manifest: manifestOf('ConfigMap', 'applied', { data: { a: 'b' } }) },
  'apply-on-server': { action: 'apply', flags: ['--server-side'], manifest: manifestOf('ServiceAccount', 'applied') },
  replace: { action: 'replace', manifest: manifestOf('LimitRange', 'there') },
  'replace-by-force': { action: 'replace', flags: ['--force'], manifest: manifestOf('Secret', 'there') },
  'patch-status': {
    action: 'patch',
    flags: ['quota', 'there', '--subresource=status'],
    manifest: JSON.stringify(quota),
  },
  'delete-all': { action: 'delete', flags: ['svc', '--all'] },
};

test("the printed Role is enough for the actions that Argo's examples leave out", async () => {
  const templates = Object.entries(actions).map(([name, resource]) => ({ name, resource }));
  const main = { name: 'main', steps: templates.map(({ name }) => [{ name, template: name }]) };
  const workflow = {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Workflow',
    metadata: { name: 'actions' },
    spec: { entrypoint: 'main', templates: [main, ...templates] },
  };
  const { yaml, warnings } = rightsIn([{ file: 'actions.json', text: JSON.stringify(workflow) }], {});
  expect(warnings).toEqual([]);
  await sandbox.kubectl(['apply', '--filename=-'], { input: yaml });
  await sandbox.apply(
    ...['LimitRange', 'Secret', 'ResourceQuota'].map((kind) => manifestOf(kind, 'there')),
    manifestOf('Service', 'there', { spec: { clusterIP: 'None' } }),
  );

  const { status } = await sandbox.run(workflow);
  expect(status.phase).toBe('Succeeded');
});

test('the kinds that tiphys rbac knows are as the cluster serves them', async () => {
  const discovery = new Discovery(client);
  for (const { group, kind, plural, namespaced, shortNames } of knownKinds) {
    const served = await discovery.byName(group ? `${plural}.${group}` : plural);
    expect(served, kind).toMatchObject({ kind, plural, namespaced, names: expect.arrayContaining([...shortNames]) });
  }
});
