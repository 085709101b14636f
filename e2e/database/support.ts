import { labels, readConfig, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { client, kubectlIn, systemNamespace, watchUntil, type Sandbox } from '../support/index.ts';

export const isArchived = ({ metadata }: Workflow): boolean => metadata.labels?.[labels.archivingStatus] === 'Archived';

export function gone({ name: namespace }: Sandbox, name: string): Promise<unknown> {
  return watchUntil(resources.workflows, { namespace, fieldSelector: `metadata.name=${name}` }, ([left]) => !left);
}

const configMap = { namespace: systemNamespace, name: 'workflow-controller-configmap' };
export const { config: installed } = readConfig((await client.get(resources.configMaps, configMap)).data);

/** Runs statements in the cluster's PostgreSQL, and returns the lines that they print. */
export async function psql(database: string, ...statements: string[]): Promise<string[]> {
  const command = ['psql', '--quiet', '--no-align', '--tuples-only', '--set=ON_ERROR_STOP=1', database];
  const args = ['exec', 'deployment/postgres', '--', ...command, ...statements.map((text) => `--command=${text}`)];
  return (await kubectlIn(systemNamespace)(args)).split('\n').filter(Boolean);
}

/** The spec of a workflow without pods. With no duration it waits until it is resumed. */
export function pause(duration?: string, more: object = {}): object {
  return { entrypoint: 'main', templates: [{ name: 'main', suspend: { duration } }], ...more };
}

/**
 * A workflow that is large enough for chunks, at the cost of two pods. The first, `write`, has a log and an artifact.
 * Then 1,100 steps and `count` more pause for no time. The last step fails unless `code` is 0.
 */
export function huge(count: number): object {
  const shell = (script: string): object => ({ image: 'busybox', command: ['sh', '-c', script] });
  return {
    entrypoint: 'main',
    archiveLogs: true,
    arguments: { parameters: [{ name: 'code', value: '1' }] },
    templates: [
      {
        name: 'main',
        parallelism: 1000,
        steps: [
          [{ name: 'first', template: 'writes' }],
          [{ name: 'each', template: 'nothing', withSequence: { count } }],
          [{ name: 'last', template: 'gate' }],
        ],
      },
      {
        name: 'writes',
        steps: [
          [{ name: 'write', template: 'write' }],
          [{ name: 'pad', template: 'nothing', withSequence: { count: 1100 } }],
        ],
      },
      {
        name: 'write',
        container: shell('echo said; echo kept > /tmp/out'),
        outputs: { artifacts: [{ name: 'out', path: '/tmp/out', archive: { none: {} } }] },
      },
      { name: 'nothing', suspend: { duration: '0' } },
      { name: 'gate', container: shell('exit {{workflow.parameters.code}}') },
    ],
  };
}
