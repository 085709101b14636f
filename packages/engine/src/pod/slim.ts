import type { Container, ContainerStatus, Pod } from '@tiphys/core';
import { factsOf } from './facts.ts';
import { withoutUnset } from './pod-settings.ts';
import { hasSecrets } from './secrets.ts';
import { launchTroubleIn } from './start-trouble.ts';

/** A pod less all that the controller does not read, for its cache. */
export function slimPod(pod: Pod): Pod {
  const { metadata, spec, status } = pod;
  const executors = hasSecrets(pod) ? factsOf(pod).executors : undefined;
  const slimStatus = (each: ContainerStatus): ContainerStatus =>
    keptOf(executors && !executors.includes(each.name) ? withoutMessages(each) : each);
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

function keptOf({ name, ready, state, lastState }: ContainerStatus): ContainerStatus {
  return withoutUnset({ name, ready, state, lastState }) as ContainerStatus;
}

const withheld = 'the message is left out, since it could hold a secret parameter';
/** For these the kubelet quotes a command or its output. */
const quotingReasons = new Set(['RunContainerError', 'PostStartHookError', 'CrashLoopBackOff']);

/** The controller has no secret's value to mask it by. */
function withoutMessages({ state, lastState, ...status }: ContainerStatus): ContainerStatus {
  const hide = <T extends { message?: string }>(part: T): T =>
    part.message?.trim()
      ? { ...part, message: [launchTroubleIn(part.message), withheld].filter(Boolean).join('; ') }
      : part;
  const hideIn = (each: ContainerStatus['state']): ContainerStatus['state'] =>
    each && {
      ...each,
      ...(each.terminated && { terminated: hide(each.terminated) }),
      ...(each.waiting && quotingReasons.has(each.waiting.reason ?? '') && { waiting: hide(each.waiting) }),
    };
  return { ...status, state: hideIn(state), lastState: hideIn(lastState) };
}
