import { annotations } from '@tiphys/core';
import { expect, test } from 'vitest';
import { WorkflowRun } from './workflow-run.ts';

test('metadata that is added while an earlier write is under way is stored too', () => {
  const main = { name: 'main', steps: [[{ name: 'a', templateRef: { name: 'other', template: 'hold' } }]] };
  const spec = { entrypoint: 'main', templates: [main], workflowMetadata: { labels: { team: 'a' } } };
  const other = { metadata: { name: 'other' }, spec: { templates: [{ name: 'hold', suspend: {} }] } };
  const runtime = { executorImage: 'executor', architecture: 'amd64', launchers: {} };
  const settings = { config: () => ({}), runtime, controllerNamespace: 'argo' };
  const run = new WorkflowRun({ metadata: { name: 'wf', namespace: 'ns', uid: 'uid' }, spec }, settings);
  const answer = ({ effects: [{ id }] }: any, result?: object) => run.step([{ kind: 'done', id, result }], 0);

  // Storing the template starts a write, and the artifact repository is read meanwhile.
  const reading = answer(run.step([], 0), other);
  expect(reading).toMatchObject({ save: 'now', effects: [{ kind: 'getConfigMap' }] });
  const early = run.snapshot();
  answer(reading);
  run.rebase(early.workflow.metadata);
  run.step([{ kind: 'saved', revision: early.revision }], 0);

  expect(run.snapshot().workflow.metadata).toMatchObject({
    labels: { team: 'a' },
    annotations: { [annotations.podNameFormat]: 'v2' },
  });
});
