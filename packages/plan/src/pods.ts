import { formatTime, type ContainerSetTemplate, type Pod } from '@tiphys/core';
import { factsOf } from '@tiphys/engine/offline';
import { faultExitCode, frame, type ContainerExit } from '@tiphys/step-protocol';

/** How the commands of a step's pod are to end. */
export function exitsOf(
  members: ContainerSetTemplate['containers'] | undefined,
  codeOf: (container: string) => number,
): ContainerExit[] {
  const exits = new Map<string, ContainerExit>();
  function exitOf(container: string): ContainerExit {
    const { dependencies = [] } = members?.find(({ name }) => name === container) ?? {};
    const exit: ContainerExit =
      exits.get(container) ??
      (dependencies.some((other) => exitOf(other).code !== 0)
        ? { container, code: faultExitCode, ending: 'skipped', detail: 'a container that it depends on failed' }
        : { container, code: codeOf(container), ending: 'ran' });
    exits.set(container, exit);
    return exit;
  }
  return (members?.map(({ name }) => name) ?? ['main']).map(exitOf);
}

/** The pod as a kubelet would report it once its containers are ready. */
export function readyPod(pod: Pod): Pod {
  return withStatus(pod, 'Running', () => ({ running: {} }));
}

/** The pod as a kubelet would report it at its end. */
export function endedPod(pod: Pod, exits: ContainerExit[], now: number, reason = 'Error'): Pod {
  const { executors } = factsOf(pod);
  const message = frame('json', JSON.stringify({ exits }));
  return withStatus(pod, exits.some(({ code }) => code !== 0) ? 'Failed' : 'Succeeded', (name) => {
    const exitCode = exits.find(({ container }) => container === name)?.code ?? 0;
    const ending = { exitCode, reason: exitCode ? reason : 'Completed', finishedAt: formatTime(now) };
    return { terminated: executors.includes(name) ? { ...ending, message } : ending };
  });
}

/** The pod as a kubelet would report it once it has outlasted its `activeDeadlineSeconds`. */
export function overduePod(pod: Pod, now: number): Pod {
  const ended = endedPod(pod, [{ container: 'main', code: 143, ending: 'ran' }], now);
  const message = 'Pod was active on the node longer than the specified deadline';
  return { ...ended, status: { ...ended.status, reason: 'DeadlineExceeded', message } };
}

function withStatus(pod: Pod, phase: string, stateOf: (container: string) => object): Pod {
  const statuses = (containers: readonly { name: string }[] = []): object[] =>
    containers.map(({ name }) => ({ name, ready: phase === 'Running', state: stateOf(name) }));
  const status = {
    phase,
    podIP: '192.0.2.1',
    containerStatuses: statuses(pod.spec?.containers),
    initContainerStatuses: phase === 'Running' ? [] : statuses(pod.spec?.initContainers),
  };
  return { ...pod, status: status as Pod['status'] };
}
