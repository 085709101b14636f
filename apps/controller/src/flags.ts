import { parseArgs } from 'node:util';

export interface Flags {
  configMap: string;
  executorImage: string;
  agentImage: string;
  executorPlugins: boolean;
  /** Whether a workflow may bring plugins of its own. */
  workflowPlugins: boolean;
  namespaced: boolean;
  managedNamespace: string | undefined;
  /** Where the controller's own objects are. By default, the namespace of its pod or of the kubeconfig's context. */
  namespace: string | undefined;
  kubeconfig: string | undefined;
  logLevel: string;
  launcherFolder: string;
  healthPort: number;
}

/** Throws for an unknown or missing flag. docs/configuration.md lists them. */
export function readFlags(args: string[], env: NodeJS.ProcessEnv): Flags {
  const { values } = parseArgs({
    args,
    options: {
      configmap: { type: 'string', default: 'workflow-controller-configmap' },
      'executor-image': { type: 'string' },
      'agent-image': { type: 'string' },
      'executor-plugins': { type: 'boolean', default: env.ARGO_EXECUTOR_PLUGINS === 'true' },
      namespaced: { type: 'boolean', default: false },
      'managed-namespace': { type: 'string' },
      namespace: { type: 'string', short: 'n' },
      kubeconfig: { type: 'string' },
      loglevel: { type: 'string', default: 'info' },
      'launcher-folder': { type: 'string', default: '/launcher' },
      'health-port': { type: 'string', default: '6060' },
    },
  });
  const required = (name: 'executor-image' | 'agent-image'): string => {
    const value = values[name];
    if (!value) throw new Error(`--${name} is required. Give the image of this release.`);
    return value;
  };
  return {
    configMap: values.configmap,
    executorImage: required('executor-image'),
    agentImage: required('agent-image'),
    executorPlugins: values['executor-plugins'],
    workflowPlugins: (env.ARGO_WORKFLOW_LEVEL_EXECUTOR_PLUGINS ?? String(values['executor-plugins'])) === 'true',
    namespaced: values.namespaced,
    managedNamespace: values['managed-namespace'],
    namespace: values.namespace,
    kubeconfig: values.kubeconfig,
    logLevel: values.loglevel,
    launcherFolder: values['launcher-folder'],
    healthPort: Number(values['health-port']),
  };
}
