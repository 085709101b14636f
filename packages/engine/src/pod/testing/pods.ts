import { readYaml } from '@tiphys/core';
import { frame } from '@tiphys/step-protocol';
import { buildStep } from '../../warm/build.ts';

export const repository = {
  s3: { endpoint: 's3', bucket: 'b', key: 'wf/pod', accessKeySecret: { name: 'cred', key: 'id' } },
};

export function plan(template: string, overrides: object = {}): any {
  return buildStep({
    workflow: { name: 'wf', namespace: 'ns', uid: 'uid' },
    spec: {},
    template: readYaml(template) as object,
    nodeId: 'wf-1',
    nodeName: 'wf.step',
    podName: 'wf-step-1',
    attempt: 'a1',
    onExit: false,
    captureResult: false,
    claims: [],
    avoidHosts: [],
    entrypoints: new Map(),
    config: {},
    runtime: { executorImage: 'executor', architecture: 'amd64', launchers: { amd64: 'eA==', arm64: 'eQ==' } },
    ...overrides,
  });
}

export const podOf = (template: string, overrides?: object) => plan(template, overrides).pod;
export const names = (list: { name: string }[] = []) => list.map(({ name }) => name);
export const containerOf = (pod: any, name: string) =>
  [...pod.spec.containers, ...(pod.spec.initContainers ?? [])].find((container) => container.name === name);
export const variableOf = (container: any, name: string) => container.env.find((v: any) => v.name === name)?.value;

export const at = (second: number) => `2030-01-01T00:00:${String(second).padStart(2, '0')}Z`;
export const running = { running: { startedAt: at(0) } };
export const waiting = (reason: string, message?: string) => ({ waiting: { reason, message } });
export const exited = (exitCode: number, more: object = {}) => ({
  terminated: { exitCode, reason: exitCode ? 'Error' : 'Completed', startedAt: at(0), finishedAt: at(10), ...more },
});
export const reported = (report: any) =>
  exited(report.error ? 64 : 0, { message: frame('json', JSON.stringify(report)) });

/** The pod with its containers in these states. */
export function withStates(pod: any, states: Record<string, object>, status: object = {}, metadata: object = {}) {
  const all = Object.entries(states).map(([name, state]) => ({ name, state, ready: 'running' in state }));
  const isInit = ({ name }: { name: string }) => names(pod.spec.initContainers).includes(name);
  return {
    ...pod,
    metadata: { ...pod.metadata, ...metadata },
    status: {
      phase: 'Running',
      initContainerStatuses: all.filter(isInit),
      containerStatuses: all.filter((container) => !isInit(container)),
      ...status,
    },
  };
}
