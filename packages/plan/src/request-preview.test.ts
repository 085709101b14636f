import { Stage } from '@tiphys/engine/testing';
import { expect, test } from 'vitest';
import { previewRequest } from './request-preview.ts';

const spec = `main:
  dag:
    tasks:
      - {name: a, template: gate}
      - {name: b, template: gate}
      - {name: undo, template: hang, depends: a.Failed}
      - {name: next, template: ok, depends: a}
      - {name: ask, template: wait}
      - {name: slow, template: hang}`;

const names = (nodes) => nodes.map(({ displayName }) => displayName).toSorted();
const mended = { parameters: ['code=0'] };

test.each([
  { kind: 'retry', options: mended, chosen: ['a', 'b'], stopped: ['undo'] },
  { kind: 'retry', options: { ...mended, nodeFieldSelector: 'step=b' }, chosen: ['b'], stopped: [] },
  { kind: 'skip', options: { nodeFieldSelector: 'step=a' }, chosen: ['a'], stopped: ['undo'] },
  { kind: 'skip', options: { nodeFieldSelector: 'step=slow' }, chosen: ['slow'], stopped: ['slow'] },
  { kind: 'stop', options: { nodeFieldSelector: 'step=slow', running: true }, chosen: ['slow'], stopped: ['slow'] },
  { kind: 'stop', options: {}, chosen: [], stopped: ['ask', 'slow', 'undo'] },
  { kind: 'resume', options: {}, chosen: ['ask'], stopped: [] },
])('the preview of $kind with $options is what then happens', ({ kind, options, chosen, stopped }) => {
  const stage = new Stage(spec).play();
  const preview = previewRequest(stage.workflow, { kind, options }, stage.now);
  expect([names(preview.chosen), names(preview.stopped), preview.undecided]).toEqual([chosen, stopped, []]);

  const [live, pods] = [stage.live, new Map(stage.pods)];
  stage.started.length = 0;
  stage.request(kind, { ...options, expect: preview.expect }).play();
  expect(stage.started.map((name) => `wf.${name}`).toSorted()).toEqual(preview.steps.toSorted());
  expect(live.filter((name) => !stage.live.includes(name)).toSorted()).toEqual(
    stopped.filter((name) => name !== 'ask'),
  );
  const gone = [...pods].filter(([name, pod]) => stage.pods.get(name)?.metadata.uid !== pod.metadata.uid);
  expect(gone.map(([name]) => name).toSorted()).toEqual(preview.pods.toSorted());
});
