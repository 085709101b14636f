import { readFile } from 'node:fs/promises';
import { layerOf, skeletonLayer } from '@tiphys/images';
import { resources } from '@tiphys/kube';
import { installed } from '../../database/support.ts';
import { client, cluster, systemNamespace } from '../../support/cluster.ts';
import { installedImages } from '../../support/images.ts';
import type { Options } from '../harness/options.ts';

/** How to run one controller. */
export interface Engine {
  image: string;
  /** For Tiphys's Node. */
  nodeFlags?: string[];
  args: string[];
  env: Record<string, string>;
  /** Keys of its ConfigMap. */
  config: Record<string, unknown>;
}

type Settings = Omit<Engine, 'image'>;

/** Argo with every limit lifted that its settings can lift. Which requeue time is best depends on the race. */
function unthrottled(requeueTime: string): Settings {
  return {
    args: ['--qps=5000', '--burst=10000', '--pod-cleanup-workers=32', '--loglevel=warn'],
    env: {
      DEFAULT_REQUEUE_TIME: requeueTime,
      ARGO_AGENT_PATCH_RATE: requeueTime,
      ARGO_AGENT_TASK_WORKERS: '64',
      ARGO_AGENT_CPU_LIMIT: '2',
      SKIP_WORKFLOW_DURATION_ESTIMATION: 'true',
      LEADER_ELECTION_DISABLE: 'true',
    },
    config: { executor: { env: [{ name: 'RESOURCE_STATE_CHECK_INTERVAL', value: '1s' }] } },
  };
}

const argoSettings = {
  'argo-1ms': unthrottled('1ms'),
  'argo-10ms': unthrottled('10ms'),
  'argo-100ms': unthrottled('100ms'),
  'argo-1s': unthrottled('1s'),
  'argo-10s': unthrottled('10s'),
  /** Those of Argo's own stress and end-to-end tests. */
  'argo-tuned': {
    args: ['--qps=512', '--burst=2048', '--workflow-workers=128', '--loglevel=warn'],
    env: { DEFAULT_REQUEUE_TIME: '1s', LEADER_ELECTION_DISABLE: 'true' },
    config: {},
  },
  'argo-default': { args: [], env: {}, config: {} },
} satisfies Record<string, Settings>;

export type EngineName = 'tiphys' | keyof typeof argoSettings;

const argoImage = (program: string): string => `tiphys-bench/${program}:local`;
let tiphys: Promise<Engine> | undefined;
let argoLoaded: Promise<void> | undefined;

/** Gives the node the engine's images, once. */
export async function provideEngine(name: EngineName, { argo }: Pick<Options, 'argo'>): Promise<Engine> {
  if (name === 'tiphys') return (tiphys ??= installedTiphys());
  if (!argo) throw new Error(`"${name}" needs --argo-controller and --argo-executor.`);
  await (argoLoaded ??= loadArgo({ 'workflow-controller': argo.controller, argoexec: argo.executor }));
  const { args, ...settings } = argoSettings[name];
  const executor = [`--executor-image=${argoImage('argoexec')}`, '--executor-image-pull-policy=IfNotPresent'];
  return { ...settings, image: argoImage('workflow-controller'), args: [...args, ...executor] };
}

/** With a copy of the installed controller's login, since a controller reads Secrets in its own namespace alone. */
export async function withDatabase(engine: Engine, namespace: string): Promise<Engine> {
  const name = installed.persistence?.postgresql?.userNameSecret?.name;
  const { data } = await client.get(resources.secrets, { namespace: systemNamespace, name });
  await client.create(resources.secrets, { metadata: { namespace, name }, data });
  return { ...engine, config: { ...engine.config, persistence: { ...installed.persistence, archive: false } } };
}

async function installedTiphys(): Promise<Engine> {
  const { controller, executor, agent } = await installedImages();
  return { image: controller, args: [`--executor-image=${executor}`, `--agent-image=${agent}`], env: {}, config: {} };
}

async function loadArgo(programs: Record<string, string>): Promise<void> {
  for (const [program, file] of Object.entries(programs)) {
    const own = await layerOf({ [`/bin/${program}`]: { content: await readFile(file), mode: 0o755 } });
    await cluster.loadImages([
      { name: argoImage(program), layers: [await skeletonLayer(), own], entrypoint: [program] },
    ]);
  }
}
