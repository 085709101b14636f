import { expect, test } from 'vitest';
import { limitReachedBy, waitOf } from './waiting.ts';

test.each([
  [{ message: 'Waiting for ns/Mutex/a lock. Lock status: 0/1' }, 'Waiting for a lock'],
  [{ message: "Waiting for another step to end: the workflow's parallelism is 2" }, 'Held by parallelism'],
  [
    { message: 'Workflow processing has been postponed because too many workflows are already running' },
    'Held by parallelism',
  ],
  [{ message: 'Unschedulable: 0/1 nodes are available' }, 'Waiting for a node'],
  [{ message: 'ImagePullBackOff: Back-off pulling image "a"' }, 'Waiting for its image'],
  [{ type: 'Retry', phase: 'Running', message: 'Backoff for 60 seconds' }, 'Backing off'],
  [{ type: 'Suspend', phase: 'Running' }, 'Suspended'],
  [{ synchronizationStatus: { waiting: 'restart' } }, 'Waiting for its turn'],
  [{}, 'Starting'],
  [{ phase: 'Running' }, undefined],
  [{ phase: 'Failed', message: 'ErrImagePull' }, undefined],
])('a step with %j: %s', (fields, want) => {
  expect(waitOf({ type: 'Pod', phase: 'Pending', ...fields })?.title).toBe(want);
});

test.each([
  [{ parallelism: 1 }, {}, "The workflow's parallelism is 1"],
  [{}, { parallelism: 1 }, "The template's parallelism is 1"],
  [{ parallelism: 2 }, { parallelism: 2 }, undefined],
])('with one pod running, the spec %j and the template %j', (spec, template, want) => {
  const nodes = {
    w: { id: 'w', name: 'w', type: 'DAG', phase: 'Running', templateName: 'main' },
    a: { id: 'a', name: 'w.a', type: 'Pod', phase: 'Running', boundaryID: 'w' },
    b: { id: 'b', name: 'w.b', type: 'Pod', phase: 'Succeeded', boundaryID: 'w' },
  };
  const workflow = {
    metadata: { name: 'w' },
    spec: { ...spec, templates: [{ name: 'main', ...template }] },
    status: { nodes },
  };
  expect(limitReachedBy(workflow, nodes.w)?.advice.split('.')[0]).toBe(want);
});
