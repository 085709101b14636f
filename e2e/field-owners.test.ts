import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { client, useSandbox } from './support/index.ts';

const sandbox = useSandbox('owners');

const pause = { name: 'pause', suspend: { duration: '1' } };
const spec = { entrypoint: 'pause', templates: [pause] };

test('a workflow that was applied on the server keeps its record of who owns each field', async () => {
  const ref = { namespace: sandbox.name, name: 'applied' };
  const body = { apiVersion: 'argoproj.io/v1alpha1', kind: 'Workflow', metadata: ref, spec };
  await client.patch(resources.workflows, ref, { type: 'apply', body }, { fieldManager: 'gitops' });

  const { metadata, status } = await sandbox.completed('applied');
  expect(status.phase).toBe('Succeeded');
  expect(metadata.managedFields).toContainEqual(expect.objectContaining({ manager: 'gitops', operation: 'Apply' }));
});

test('any other workflow is spared that record', async () => {
  const { metadata, status } = await sandbox.run({ spec });
  expect(status.phase).toBe('Succeeded');
  expect(metadata.managedFields).toBeUndefined();
});
