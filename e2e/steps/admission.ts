import { isInvalid, resources } from '@tiphys/kube';
import { afterAll, beforeAll, expect } from 'vitest';
import { client } from '../support/cluster.ts';
import { eventually } from '../support/eventually.ts';
import type { Sandbox } from '../support/sandbox.ts';

const everyContainer = (rule: string) => `object.spec.containers.all(c, ${rule})`;
const everyVolume = (rule: string) => `object.spec.?volumes.orValue([]).all(v, ${rule})`;

/** What a serverless node may refuse, as CEL. */
export const serverlessRules = {
  'no init containers': '!has(object.spec.initContainers)',
  'no fieldRef': everyContainer('c.?env.orValue([]).all(e, !e.?valueFrom.?fieldRef.hasValue())'),
  'no downward API': everyVolume(
    "v.name.startsWith('kube-api-access-') || (!has(v.downwardAPI) && v.?projected.?sources.orValue([]).all(s, !has(s.downwardAPI)))",
  ),
};

/** What a virtual node ignores is refused here, so nothing can depend on it unnoticed. */
export const virtualNodeRules = {
  ...serverlessRules,
  'no executable mode': everyVolume('v.?configMap.?defaultMode.orValue(420) == 420'),
  'no termination message':
    "object.?status.?containerStatuses.orValue([]).all(s, s.?state.?terminated.?message.orValue('') == '')",
  'no deadline patch':
    'oldObject == null || object.spec.?activeDeadlineSeconds == oldObject.spec.?activeDeadlineSeconds',
  'no subPath': everyContainer('c.?volumeMounts.orValue([]).all(m, !has(m.subPath))'),
  'no hooks': everyContainer('!has(c.lifecycle)'),
  'no args alone': everyContainer('has(c.command) || !has(c.args)'),
};

/** Enforces the rules on the sandbox's pods and their statuses, for the tests of the calling suite. */
export function useAdmissionRules(sandbox: Sandbox, rules: Record<string, string>): void {
  const { name } = sandbox;
  const common = { apiVersion: 'admissionregistration.k8s.io/v1', metadata: { name } };
  const pods = {
    apiGroups: [''],
    apiVersions: ['v1'],
    operations: ['CREATE', 'UPDATE'],
    resources: ['pods', 'pods/status'],
  };
  const policy = {
    matchConstraints: {
      namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': name } },
      resourceRules: [pods],
    },
    validations: Object.entries(rules).map(([message, expression]) => ({ message, expression })),
  };

  async function refusesInitContainers(): Promise<boolean> {
    const container = (name: string) => [{ name, image: 'busybox' }];
    const spec = { initContainers: container('first'), containers: container('main') };
    const attempt = client.create(
      resources.pods,
      { metadata: { namespace: name, name: 'probe' }, spec },
      { dryRun: true },
    );
    return attempt.then(() => false, isInvalid);
  }

  beforeAll(async () => {
    await sandbox.apply(
      { ...common, kind: 'ValidatingAdmissionPolicy', spec: policy },
      { ...common, kind: 'ValidatingAdmissionPolicyBinding', spec: { policyName: name, validationActions: ['Deny'] } },
    );
    // A policy takes a moment to come into force.
    await eventually(async () => expect(await refusesInitContainers()).toBe(true));
  });
  afterAll(async () => {
    await sandbox.kubectl(['delete', 'validatingadmissionpolicybinding,validatingadmissionpolicy', name]);
  });
}
