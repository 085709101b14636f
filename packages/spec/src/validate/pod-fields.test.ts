import { expect, test } from 'vitest';
import { problemsOf, workflowOf } from './testing/problems.ts';

const box = (fields) => `container: {image: busybox, ${fields}}`;
const mount = 'volumeMounts: [{name: data, mountPath: /d}]';

test.each([
  [box('imagePullPolicy: always'), `imagePullPolicy: 'always' is not a valid imagePullPolicy. Did you mean "Always"?`],
  [box('resources: {limits: {memory: 512m}}'), 'limits.memory: 512m is 0.512 bytes. Did you mean "512Mi"?'],
  [`${box('')}, metadata: {labels: {team: ML Platform!}}`, "'ML Platform!' is not a valid label value"],
  [`${box('')}, metadata: {labels: {a/b/c: d}}`, "'a/b/c' is not a valid label key"],
  [box(mount), "volume 'data' not found in workflow spec. Declare it"],
  [`${box('')}, sidecars: [{name: s, image: i, ${mount}}], volumes: [{name: date}]`, 'Did you mean "date"?'],
])('only lint refuses %s', (main, want) => {
  expect(problemsOf([workflowOf(main)], { lint: true })).toEqual([expect.stringContaining(want)]);
  expect(problemsOf([workflowOf(main)])).toEqual([]);
});

test.each([
  [box('resources: {limits: {cpu: 512m, memory: 1181116006400m}}'), ''],
  [`${box("imagePullPolicy: '{{workflow.name}}'")}, metadata: {labels: {run: '{{workflow.name}}'}}`, ''],
  [box(mount), 'volumes: [{name: data}]'],
  [box(mount), 'volumeClaimTemplates: [{metadata: {name: data}}]'],
  [box(mount), "volumes: [{name: '{{workflow.name}}'}]"],
  [box(mount), "podSpecPatch: '{}'"],
])('lint passes %s with %j', (main, spec) => {
  expect(problemsOf([workflowOf(main, spec)], { lint: true })).toEqual([]);
});
