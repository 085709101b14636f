import {
  isFanIn,
  own,
  type Artifact,
  type Container,
  type ControllerConfig,
  type PodSpec,
  type Template,
} from '@tiphys/core';
import { StepError } from '@tiphys/engine';
import { scriptVolume } from './step-job.ts';
import type { Runtime } from './runtimes/contract.ts';

interface Step {
  template: Template;
  spec: Pick<PodSpec, 'hostAliases'>;
  containers: readonly Partial<Container>[];
  config: ControllerConfig;
}

/** Throws `StepError` for what a pod asks that this machine cannot give. Volumes and variables refuse for themselves. */
export function checkPod({ template, spec, containers, config }: Step, runtime: Runtime): void {
  const artifacts: Artifact[] = [...(template.inputs?.artifacts ?? []), ...(template.outputs?.artifacts ?? [])];
  const ofPlugin = artifacts.find((artifact) => artifact.plugin && !isFanIn(artifact));
  if (ofPlugin) throw new StepError(`the plugin of the artifact "${ofPlugin.name}" needs a cluster.`);
  for (const container of containers) checkContainer(container);
  if (runtime.hasImages) return;

  const remedy = 'or use Docker or Podman.';
  if (spec.hostAliases?.length) throw new StepError(`hostAliases do not apply to a process. Remove them, ${remedy}`);
  const bare = containers.find(({ command, image = '' }) => !command?.length && !own(config.images, image));
  if (bare) throw new StepError(`the entrypoint of the image ${bare.image} is unknown here. Give a command, ${remedy}`);
  const paths = [
    ...artifacts.map(({ path }) => path),
    ...(template.outputs?.parameters ?? []).map(({ valueFrom }) => valueFrom?.path),
    ...containers.flatMap(({ workingDir, volumeMounts = [] }) => [
      workingDir,
      ...volumeMounts.map(({ name, mountPath }) => (name === scriptVolume ? undefined : mountPath)),
    ]),
  ];
  const absolute = paths.find((path) => path?.startsWith('/'));
  if (absolute && runtime.whyUnconfined)
    throw new StepError(
      `it declares ${absolute}, which would be this machine's own, since ${runtime.whyUnconfined}. Make the path relative, ${remedy}`,
    );
}

function checkContainer(container: Partial<Container>): void {
  const { securityContext, volumeDevices, volumeMounts = [], startupProbe, readinessProbe, livenessProbe } = container;
  const fields = {
    'securityContext.privileged': securityContext?.privileged,
    'securityContext.capabilities.add': securityContext?.capabilities?.add?.length,
    volumeDevices: volumeDevices?.length,
    'a gRPC probe': [startupProbe, readinessProbe, livenessProbe].some((probe) => probe?.grpc),
    'a mount with mountPropagation': volumeMounts.some(({ mountPropagation = 'None' }) => mountPropagation !== 'None'),
  };
  const [field] = Object.entries(fields).find(([, isSet]) => isSet) ?? [];
  if (field) throw new StepError(`${field} needs a cluster.`);
}
