import { answerTo, finalizers } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { Stage } from '../testing/stage.ts';
import { decideArtifactGC } from './decide.ts';

const artifact = (key, artifactGC) => ({ name: key, path: `/${key}`, s3: { key }, artifactGC });
const artifacts = [
  artifact('early', { strategy: 'OnWorkflowCompletion' }),
  artifact('late'),
  artifact('kept', { strategy: 'Never' }),
];

function workflowOf({ phase = 'Succeeded', deletionTimestamp, force, node }) {
  return {
    metadata: { name: 'wf', uid: 'uid', deletionTimestamp, finalizers: ['other', finalizers.artifactGC] },
    spec: { artifactGC: { strategy: 'OnWorkflowDeletion', forceFinalizerRemoval: force } },
    status: { phase, nodes: { wf: { id: 'wf', name: 'wf', type: 'Pod', outputs: { artifacts }, ...node } } },
  };
}

/** Starts what is due, lets every pod end in this phase, and decides again. */
function collect(workflow, phase) {
  const { start } = decideArtifactGC(workflow, new Map());
  const keys = start.flatMap(({ garbage }) => garbage.map(({ location }) => location.s3.key));
  const verdicts = new Map(start.map(({ podName }) => [podName, { phase, message: 'denied' }]));
  return { keys, verdicts, ...decideArtifactGC(workflow, verdicts) };
}

describe('artifact GC', () => {
  test.each([
    { name: 'waits while the workflow runs', given: { phase: 'Running' }, keys: [], held: true },
    { name: 'deletes on completion only what asks for that', given: {}, keys: ['early'], held: true },
    {
      name: 'deletes the rest on deletion',
      given: { phase: 'Running', deletionTimestamp: 't' },
      keys: ['early', 'late'],
      held: false,
    },
    {
      name: 'holds the workflow after a failure',
      given: { deletionTimestamp: 't' },
      ends: 'Error',
      keys: ['early', 'late'],
      held: true,
    },
    {
      name: 'lets go after one if forced',
      given: { deletionTimestamp: 't', force: true },
      ends: 'Error',
      keys: ['early', 'late'],
      held: false,
    },
    {
      name: "leaves a cache's artifacts alone",
      given: { node: { memoizationStatus: { hit: true } } },
      keys: [],
      held: false,
    },
    { name: 'leaves those that a template passes on', given: { node: { type: 'Steps' } }, keys: [], held: false },
  ])('$name', ({ given, ends = 'Succeeded', keys, held }) => {
    const workflow = workflowOf(given);
    const { changed = workflow, ...decision } = collect(workflow, ends);
    expect(decision.keys).toEqual(keys);
    expect(changed.metadata.finalizers).toEqual(held ? ['other', finalizers.artifactGC] : ['other']);
    const marked = changed.status.nodes.wf.outputs.artifacts.filter(({ deleted }) => deleted);
    expect(marked.map(({ name }) => name)).toEqual(ends === 'Succeeded' ? keys : []);
  });

  test('reports a failure once, and keeps its pod', () => {
    const { changed, newFault, spent, verdicts } = collect(workflowOf({}), 'Error');
    expect(newFault).toMatch(/^wf-artgc-\d+: denied$/);
    expect(changed.status.conditions).toEqual([{ type: 'ArtifactGCError', status: 'True', message: newFault }]);
    expect(spent).toEqual([]);
    expect(decideArtifactGC(changed, verdicts)).toEqual({ start: [], spent: [] });
  });

  test('has its finalizer before any pod, and a retry makes lost artifacts again', () => {
    const stage = new Stage(`
      artifactGC: {strategy: OnWorkflowCompletion}
      main: {steps: [[{name: make, template: say}], [{name: use, template: gate}]]}`);
    expect(stage.workflow.metadata.finalizers).toEqual([finalizers.artifactGC]);
    stage.play().node('make').outputs.artifacts[0].path = '/file';
    expect(answerTo(stage.retry().workflow, 'retry').message).toContain('Retry when it is done');
    stage.workflow = collect(stage.workflow, 'Succeeded').changed;
    expect(stage.workflow.metadata.finalizers).toEqual([]);
    expect(stage.retry().play().started).toEqual(['make', 'use']);
    expect(stage.workflow.metadata.finalizers).toEqual([finalizers.artifactGC]);
  });
});
