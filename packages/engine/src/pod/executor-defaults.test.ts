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

test("Argo's executor in the configuration is not used", () => {
  expect(executorOf({ config: { executor: { image: 'argoexec' } } }).image).toBe('executor');
});
