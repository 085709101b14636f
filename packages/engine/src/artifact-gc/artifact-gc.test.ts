import { annotations, answerTo, finalizers } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { play, Stage } from '../testing/stage.ts';
import { decideArtifactGC } from './decide.ts';
import { savingPods, withReportedArtifacts } from './running-pods.ts';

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

test.each([
  { spec: '', want: { notSpecified: true } },
  { spec: 'artifactGC: {strategy: OnWorkflowDeletion}', want: {} },
])('a workflow with "$spec" starts with the artifactGCStatus $want', ({ spec, want }) => {
  const stage = play(`
    ${spec}
    main: {container: {image: i, command: [hang]}, outputs: {artifacts: [{name: a, path: /a, s3: {key: a}}]}}`);
  expect(stage.status.artifactGCStatus).toEqual(want);
});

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

describe('artifacts that no node names', () => {
  const output = (name, strategy) => ({ name, path: '/file', artifactGC: strategy && { strategy } });

  function retried({ outputs = [[output('out')]], repository = { s3: {} }, deletionTimestamp = 't', recorded = [] }) {
    return {
      metadata: {
        namespace: 'ns',
        name: 'wf',
        uid: 'uid',
        deletionTimestamp: deletionTimestamp || undefined,
        finalizers: [finalizers.artifactGC],
        annotations: { [annotations.run]: 'uid/2' },
      },
      spec: {
        artifactGC: { strategy: 'OnWorkflowDeletion' },
        templates: outputs.map((declared) => ({ steps: [[{ inline: { outputs: { artifacts: declared } } }]] })),
      },
      status: {
        phase: 'Succeeded',
        artifactRepositoryRef: { artifactRepository: repository },
        nodes: { wf: { id: 'wf', name: 'wf', type: 'Pod', outputs: { artifacts: recorded } } },
      },
    };
  }

  test.each([
    { name: 'by name under the default key', given: {}, want: ['ns/wf/uid: out'] },
    {
      name: 'with the logs, under a prefix',
      given: { repository: { archiveLogs: true, s3: { keyPrefix: 'p' } } },
      want: ['p/ns/wf/uid: out,*.log'],
    },
    {
      name: 'but for a name that one template keeps',
      given: {
        outputs: [
          [output('a'), output('b')],
          [output('b', 'Never'), output('c', '{{workflow.parameters.gc}}')],
        ],
      },
      want: ['ns/wf/uid: a'],
    },
    {
      name: 'as earlier logs under a key format',
      given: {
        repository: { s3: { keyFormat: 'k' } },
        recorded: [{ name: 'main-logs', s3: { key: 'k/main.retry-2.log' } }],
      },
      want: ['k/main.retry-2.log', 'k/main.log', 'k/main.retry-1.log'],
    },
  ])('go after a manual retry $name', ({ given, want }) => {
    const { start } = decideArtifactGC(retried(given), new Map());
    const garbage = start.flatMap((batch) => batch.garbage);
    expect(garbage.map(({ location, names }) => location.s3.key + (names ? `: ${names.join()}` : ''))).toEqual(want);
    expect(collect(retried(given), 'Succeeded').changed.metadata.finalizers).toEqual([]);
  });

  test('hold the finalizer until the workflow is deleted', () => {
    expect(decideArtifactGC(retried({ deletionTimestamp: '' }), new Map())).toEqual({ start: [], spent: [] });
  });

  test("are taken from a deleted workflow's pods once those have ended", () => {
    const stage = new Stage(`
      artifactGC: {strategy: OnWorkflowDeletion}
      main: {steps: [[{name: make, template: say}]]}`).start('make');
    const deleted = structuredClone(stage.workflow);
    deleted.metadata.deletionTimestamp = 't';
    const methodsAfter = (ms) => savingPods([...stage.pods.values()], ms).map(({ method }) => method.kind);
    expect([methodsAfter(0), methodsAfter(3_600_000)]).toEqual([['deadline'], []]);
    stage.end('make');
    expect(methodsAfter(0)).toEqual([]);
    for (const status of [deleted.status, { ...deleted.status, nodes: {} }]) {
      const completed = withReportedArtifacts({ ...deleted, status }, [...stage.pods.values()], () => undefined);
      expect(collect(completed, 'Succeeded').keys).toEqual([`${stage.podOf('make').metadata.name}/file`]);
    }
  });
});
