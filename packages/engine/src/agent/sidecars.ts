import { createHash } from 'node:crypto';
import {
  agentPaths,
  didYouMean,
  labels,
  ownedByWorkflow,
  type Container,
  type ControllerConfig,
  type KubernetesSecret,
  type Secret,
  type WorkflowIdentity,
} from '@tiphys/core';
import { artifactPluginPrefix } from '@tiphys/step-protocol';
import { StepError } from '../step-error.ts';
import {
  emptyFolder,
  projectedToken,
  secretFolder,
  tokenFromSecret,
  volumeName,
  type Member,
  type Mounted,
} from './mounts.ts';
import type { StartedPlugin } from './plugins.ts';

/** The UID is in the name, so a later workflow of the same name never mounts a Secret that is about to be collected. */
function secretName(workflow: WorkflowIdentity, subject: string): string {
  const digest = createHash('sha256').update(`${workflow.uid}/${subject}`).digest('hex');
  return `${workflow.name}-agent-${digest.slice(0, 12)}`;
}

function ownedSecret(workflow: WorkflowIdentity, subject: string, values: Record<string, string>): KubernetesSecret {
  const metadata = {
    name: secretName(workflow, subject),
    namespace: workflow.namespace,
    labels: { [labels.workflow]: workflow.name },
    ownerReferences: [ownedByWorkflow(workflow)],
  };
  const data = Object.fromEntries(
    Object.entries(values).map(([key, value]) => [key, Buffer.from(value).toString('base64')]),
  );
  return { apiVersion: 'v1', kind: 'Secret', metadata, immutable: true, data };
}

/** The Secrets that the sidecars mount. They must exist before the pod, and any that already exists will do. */
export function sidecarSecrets(
  workflow: WorkflowIdentity,
  { plugins, artifactPlugins }: { plugins: readonly StartedPlugin[]; artifactPlugins: readonly string[] },
  newToken: () => Secret,
): KubernetesSecret[] {
  const sharesAccount = artifactPlugins.length > 0 || plugins.some(({ identity }) => identity.kind === 'agent');
  return [
    ...plugins.map(({ name }) => ownedSecret(workflow, `plugin/${name}`, { token: newToken().reveal() })),
    ...(sharesAccount ? [ownedSecret(workflow, 'namespace', { namespace: workflow.namespace })] : []),
  ];
}

export function callToken(workflow: WorkflowIdentity, { name }: StartedPlugin, mountPath: string): Mounted {
  return secretFolder(
    volumeName('call-token', name),
    { secretName: secretName(workflow, `plugin/${name}`) },
    mountPath,
  );
}

export function executorPluginSidecar(workflow: WorkflowIdentity, plugin: StartedPlugin): Member {
  const { identity } = plugin;
  const mounted = [callToken(workflow, plugin, '/var/run/argo')];
  if (identity.kind === 'tokenSecret') mounted.push(tokenFromSecret(identity.name));
  if (identity.kind === 'agent') mounted.push(projectedToken(secretName(workflow, 'namespace')));
  return { container: { terminationMessagePolicy: 'FallbackToLogsOnError', ...plugin.container }, mounted };
}

/** Holds the plugin's socket and the files that pass to and from it. No other plugin sees it. */
export function artifactPluginFolder(name: string): Mounted {
  return emptyFolder(volumeName('artifact-plugin', name), `${agentPaths.artifactPlugins}/${name}`);
}

/** It runs as the agent's user, since the two pass files. Throws `StepError`. */
export function artifactPluginSidecar(
  workflow: WorkflowIdentity,
  name: string,
  config: ControllerConfig,
  agent: Container,
): Member {
  const drivers = config.artifactDrivers ?? [];
  const driver = drivers.find((candidate) => candidate.name === name);
  if (!driver) {
    const known = drivers.map((candidate) => candidate.name);
    throw new StepError(
      `artifact plugin "${name}" is not among the controller's artifactDrivers.${didYouMean(name, known)}`,
    );
  }
  const { imagePullPolicy, resources, securityContext } = agent;
  const folder = artifactPluginFolder(name);
  return {
    container: {
      name: artifactPluginPrefix + name,
      image: driver.image,
      args: [`${folder.mount.mountPath}/socket`],
      imagePullPolicy,
      resources,
      securityContext,
    },
    mounted: [
      emptyFolder(volumeName('scratch', name), agentPaths.scratch),
      folder,
      projectedToken(secretName(workflow, 'namespace')),
    ],
  };
}
