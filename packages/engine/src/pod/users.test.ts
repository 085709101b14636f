import { expect, test } from 'vitest';
import { containerOf, names, podOf } from './testing/pods.ts';
import { mayHaveSeveralUsers } from './users.ts';

const of = (image, runAsUser) => ({ container: { image, securityContext: { runAsUser } } });

test.each([
  { name: 'one image', templates: [of('a'), of('a')], want: false },
  { name: 'two images', templates: [of('a'), of('b')], want: true },
  { name: 'one image, and a user for one step', templates: [of('a'), of('a', 1000)], want: true },
  {
    name: 'a user for all',
    spec: { securityContext: { runAsUser: 7 } },
    templates: [of('a'), of('b', 7)],
    want: false,
  },
  { name: 'an image from a tag', templates: [of('{{inputs.parameters.image}}')], want: true },
  {
    name: 'a user from a patch',
    templates: [{ ...of('a'), podSpecPatch: 'securityContext: {runAsUser: 1}' }],
    want: true,
  },
  { name: 'an inline template', templates: [of('a'), { dag: { tasks: [{ inline: of('b') }] } }], want: true },
])('whether a workflow with $name may have several users', ({ spec = {}, templates, want }) => {
  expect(mayHaveSeveralUsers(spec, templates)).toBe(want);
});

const claim = { persistentVolumeClaim: { claimName: 'c' } };
const sidecars = [{ name: 'side', image: 'other', command: ['run'] }];

test.each([
  { name: 'a claim', volume: claim, want: true },
  { name: 'a claim, among steps of one user', volume: claim, hasSeveralUsers: false, want: false },
  { name: 'a claim that it only reads', volume: claim, readOnly: true, want: false },
  { name: 'a Secret', volume: { secret: { secretName: 's' } }, want: false },
  { name: 'an emptyDir of its own', volume: { emptyDir: {} }, want: false },
  { name: 'an emptyDir beside a sidecar', volume: { emptyDir: {} }, sidecars, want: true },
])('whether a step that mounts $name gets umask 0', ({ volume, readOnly, hasSeveralUsers = true, want, ...more }) => {
  const container = { image: 'i', command: ['run'], volumeMounts: [{ name: 'v', mountPath: '/v', readOnly }] };
  const template = { container, volumes: [{ name: 'v', ...volume }], sidecars: more.sidecars };
  const pod = podOf(JSON.stringify(template), { hasSeveralUsers });
  expect(containerOf(pod, 'main').command.includes('--umask-0')).toBe(want);
  expect(names(pod.spec.containers).includes('wait')).toBe(want);
});
