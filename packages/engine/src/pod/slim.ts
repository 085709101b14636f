import type { Container, ContainerStatus, Pod } from '@tiphys/core';
import { withoutUnset } from './pod-settings.ts';

/** A pod less all that the controller does not read, for its cache. */
export function slimPod({ metadata, spec, status }: Pod): Pod {
  const { managedFields: _managedFields, ...keptMetadata } = metadata;
  return {
    metadata: keptMetadata,
    spec: withoutUnset({
      nodeName: spec?.nodeName,
      activeDeadlineSeconds: spec?.activeDeadlineSeconds,
      terminationGracePeriodSeconds: spec?.terminationGracePeriodSeconds,
      initContainers: spec?.initContainers?.map(slimContainer),
      containers: spec?.containers.map(slimContainer) ?? [],
    }),
    status: withoutUnset({
      phase: status?.phase,
      reason: status?.reason,
      message: status?.message,
      startTime: status?.startTime,
      podIP: status?.podIP,
      conditions: status?.conditions?.filter(
        ({ type, status }) => type === 'DisruptionTarget' || (type === 'PodScheduled' && status === 'False'),
      ),
      initContainerStatuses: status?.initContainerStatuses?.map(slimStatus),
      containerStatuses: status?.containerStatuses?.map(slimStatus),
    }),
  };
}

function slimContainer({ name, resources, restartPolicy }: Container): Container {
  return withoutUnset({ name, resources, restartPolicy });
}

function slimStatus({ name, ready, state, lastState }: ContainerStatus): ContainerStatus {
  return withoutUnset({ name, ready, state, lastState }) as ContainerStatus;
}
