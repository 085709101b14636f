import { expect, test } from 'vitest';
import { containerOf, podOf } from './testing/pods.ts';

const seccompProfile = { type: 'RuntimeDefault' };
const requests = { cpu: '10m', memory: '64Mi' };

function executorOf({ container = {}, template = {}, config = {} }) {
  const outputs = { parameters: [{ name: 'p', valueFrom: { path: '/p' } }] };
  const step = { container: { image: 'i', command: ['run'], ...container }, outputs, ...template };
  return containerOf(podOf(JSON.stringify(step), { config }), 'wait');
}

test.each([
  { name: 'an ordinary step', want: { runAsNonRoot: true } },
  {
    name: 'a step with a filter of its own',
    container: { securityContext: { seccompProfile } },
    want: { runAsNonRoot: true, seccompProfile },
  },
  { name: 'a pod with a filter', template: { securityContext: { seccompProfile } }, want: { runAsNonRoot: true } },
  { name: "root's pod", template: { securityContext: { runAsUser: 0 } }, want: {} },
  { name: "a pod that a patch makes root's", template: { podSpecPatch: 'securityContext: {runAsUser: 0}' }, want: {} },
])('the executor of $name is restricted as far as it can be', ({ want, ...step }) => {
  const always = { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } };
  expect(executorOf(step).securityContext).toEqual({ ...always, ...want });
});

test.each([
  { name: 'nothing is said', want: { requests } },
  { name: 'the configuration says none', config: { executor: { resources: {} } }, want: undefined },
  { name: 'the pod has its own', template: { podResources: { limits: { memory: '32Mi' } } }, want: undefined },
  {
    name: 'a patch sets a lower limit',
    template: { podSpecPatch: 'containers: [{name: wait, resources: {limits: {memory: 32Mi}}}]' },
    want: { limits: { memory: '32Mi' } },
  },
])("the executor's resources when $name", ({ want, ...step }) => {
  expect(executorOf(step).resources).toEqual(want);
});

const restricted = {
  runAsNonRoot: true,
  allowPrivilegeEscalation: false,
  capabilities: { drop: ['ALL'] },
  seccompProfile,
};

test.each([
  { name: 'an ordinary step', want: 0 },
  { name: 'a step with a user of its own', own: { runAsUser: 1000, runAsNonRoot: true }, want: 0 },
  { name: 'a pod with a user', ofPod: { runAsUser: 1000 }, own: { runAsUser: 2000 }, want: undefined },
  { name: 'a pod that must not be root', ofPod: { runAsNonRoot: true }, own: { runAsUser: 2000 }, want: 2000 },
  { name: 'a restricted step', own: restricted, want: undefined },
  { name: 'a restricted step with a user', own: { ...restricted, runAsUser: 1000 }, want: 1000 },
  { name: 'a step whose executor must not be root', configured: { runAsNonRoot: true }, want: undefined },
  { name: 'a step whose executor has a user', configured: { runAsUser: 5 }, want: 5 },
])('the executor that handles the files of $name runs as $want', ({ own, ofPod, configured, want }) => {
  const inputs = { artifacts: [{ name: 'a', path: '/a', raw: { data: 'x' } }] };
  const { securityContext } = executorOf({
    container: { securityContext: own },
    template: { inputs, securityContext: ofPod },
    config: configured && { executor: { securityContext: configured } },
  });
  const { runAsUser, runAsNonRoot = false, capabilities } = securityContext;
  const added = want === 0 ? ['CHOWN', 'DAC_OVERRIDE', 'FOWNER'] : undefined;
  expect([runAsUser, runAsNonRoot, capabilities?.add]).toEqual([want, want !== 0, added]);
});

test("Argo's executor in the configuration is not used", () => {
  expect(executorOf({ config: { executor: { image: 'argoexec' } } }).image).toBe('executor');
});
