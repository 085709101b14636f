import { connect, type HttpKubeClient, type ObjectRef } from '@tiphys/kube';

export interface TargetOptions {
  namespace?: string;
  kubeconfig?: string;
  context?: string;
}

export interface Target {
  client: HttpKubeClient;
  namespace: string;
  /** The native development cluster reaches no registry. */
  isSealed: boolean;
}

/** The development cluster, unless a flag asks for another. KUBECONFIG alone never sends a command elsewhere. */
export async function openTarget({ namespace, kubeconfig, context }: TargetOptions): Promise<Target> {
  const wantsOwn = kubeconfig || context;
  const development = wantsOwn ? undefined : await (await import('@tiphys/cluster')).runningCluster();
  const client = await connect({ kubeconfig: development?.kubeconfig ?? kubeconfig, context });
  return { client, namespace: namespace ?? client.namespace, isSealed: development?.provider === 'native' };
}

/** A command for the user to copy, which reaches the same workflow in the same cluster. */
export function commandLine(command: string, { namespace, name }: ObjectRef, options: TargetOptions): string {
  const flags = Object.entries({ namespace, kubeconfig: options.kubeconfig, context: options.context });
  const given = flags.flatMap(([flag, value]) => (value ? `--${flag} ${quoted(value)}` : []));
  return ['tiphys', command, name, ...given].join(' ');
}

function quoted(word: string): string {
  return /^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
