import type { Template } from '@tiphys/core';
import type { TaskRequest } from '../contract.ts';

export const workflow = { name: 'wf', namespace: 'ns', uid: 'uid' };
export const allOn = { installed: true, inWorkflows: true };
export const resource = { action: 'get', flags: ['pod', '<pod>'] };
export const s3 = { endpoint: 'store', bucket: 'b', key: 'wf/<pod>', accessKeySecret: { name: 'login', key: 'id' } };

export function taskRequest(template: Template, more: Partial<TaskRequest> = {}): TaskRequest {
  return {
    workflow,
    spec: {},
    pluginKeys: [],
    template,
    podNamePlaceholder: '<pod>',
    nodeId: 'wf-1',
    nodeName: 'wf.a',
    attempt: '0',
    ...more,
  };
}

export function pluginContainer(name: string, containerPort: number) {
  return {
    name,
    image: name,
    ports: [{ containerPort }],
    resources: { requests: {}, limits: {} },
    securityContext: {},
  };
}
