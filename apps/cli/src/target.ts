import type { Cluster } from '@tiphys/cluster';
import { currentContext, type ObjectRef } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';

/** What the user types to run this program. */
export const programName = process.env.TIPHYS_DEVELOPMENT ? 'npm run -s tiphys --' : 'tiphys';

export interface TargetOptions {
  namespace?: string;
  kubeconfig?: string;
  context?: string;
  dev?: boolean;
}

export interface Target {
  client: LibraryClient;
  /** The one that was asked for, or else the context's. */
  namespace: string;
  /** It is a development cluster that reaches no registry. */
  isSealed: boolean;
}

/** Connects to the cluster that kubectl would, or to the development cluster, and says on stderr which it is. */
export async function openTarget(options: TargetOptions): Promise<Target> {
  const development = await developmentCluster(options);
  const source = development ? await sourceOf(development, options) : options;
  // As for kubectl, a kubeconfig in the home folder comes before the pod's account.
  const inPod = !source.kubeconfig && !options.context && !(await currentContext());
  // It does not load on Node 20, where the offline commands must work.
  const { connectLibrary } = await import('@tiphys/kube/library');
  const { client, namespace, context } = await connectLibrary(source, inPod);
  const own = context ? `the context ${context.name} at ${context.server}` : 'the cluster of this pod';
  console.error(`Using ${development ? `the development cluster ${development.name}` : own}`);
  return { client, namespace: options.namespace ?? namespace, isSealed: development?.isSealed ?? false };
}

/** A current context that leads there may have a namespace or a user of its own. */
async function sourceOf(development: Cluster, { dev }: TargetOptions): Promise<TargetOptions> {
  return !dev && !process.env.TIPHYS_DEVELOPMENT && (await isCurrent(development))
    ? {}
    : { kubeconfig: development.kubeconfig };
}

async function isCurrent({ kubeconfig }: Cluster): Promise<boolean> {
  const [current, own] = await Promise.all([currentContext(), currentContext({ kubeconfig })]);
  return current !== undefined && current.server === own?.server;
}

/** The development cluster, if the command is meant for it. Where that is in doubt it throws, lest an example land in production. */
async function developmentCluster({ kubeconfig, context, dev }: TargetOptions): Promise<Cluster | undefined> {
  if (kubeconfig || context) return undefined;
  const { findRunningCluster, runningCluster } = await import('@tiphys/cluster');
  // `npm start` and `npm run tiphys` set this.
  if (dev || process.env.TIPHYS_DEVELOPMENT) return runningCluster();

  const [development, current] = await Promise.all([findRunningCluster(), currentContext()]);
  if (!development) {
    if (current || process.env.KUBERNETES_SERVICE_HOST) return undefined;
    throw new Error('there is no cluster to use. Set KUBECONFIG or a current context, or start one with `tiphys up`.');
  }
  if (!current || (await isCurrent(development))) return development;
  const choices = `Add --dev for the first, or --context ${quoted(current.name)} for the second.`;
  throw new Error(`the development cluster is up, and the current context is ${current.name}. ${choices}`);
}

/** A command for the user to copy, which reaches the same workflow in the same cluster. */
export function commandLine(command: string, { namespace, name }: ObjectRef, options: TargetOptions): string {
  const flags = Object.entries({ namespace, kubeconfig: options.kubeconfig, context: options.context });
  const given = flags.flatMap(([flag, value]) => (value ? `--${flag} ${quoted(value)}` : []));
  return [programName, command, name, ...given, ...(options.dev ? ['--dev'] : [])].join(' ');
}

export function quoted(word: string): string {
  return /^[\w./:@=-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
