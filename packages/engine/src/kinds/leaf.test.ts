import { stepVariable } from '@tiphys/step-protocol';
import { expect, test } from 'vitest';
import { Stage } from '../testing/stage.ts';

function keyOfStep(stage: Stage): string {
  const { env } = stage.podOf('wf').spec.containers.find(({ name }) => name === 'wait');
  return JSON.parse(env.find(({ name }) => name === stepVariable).value).archiveLocation.s3.key;
}

test.each([
  { given: {}, keys: ['ns/wf/uid/wf', 'ns/wf/uid/run_1/wf'] },
  { given: { keyPrefix: 'p' }, keys: ['p/ns/wf/uid/wf', 'p/ns/wf/uid/run_1/wf'] },
  { given: { keyFormat: '{{workflow.name}}/{{pod.name}}' }, keys: ['wf/wf', 'wf/wf'] },
])('with $given a step and its manual retry save under $keys', ({ given, keys }) => {
  const artifactRepository = { archiveLogs: true, s3: { endpoint: 's3', bucket: 'bucket', ...given } };
  const spec = "main: {container: {image: busybox, command: [exit, '{{workflow.parameters.code}}']}}";
  const stage = new Stage(spec, { config: { artifactRepository } }).play();
  expect([keyOfStep(stage), keyOfStep(stage.retry().play())]).toEqual(keys);
});
