// Probes and lifecycle hooks, with the kubelet's defaults.
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Container } from '@tiphys/core';
import { podAddress } from './environment.ts';
import type { RuntimeContainer } from './runtimes/contract.ts';

type Probe = NonNullable<Container['readinessProbe']>;
type Hook = NonNullable<NonNullable<Container['lifecycle']>['preStop']>;

export interface Probed {
  declared: Container;
  container: RuntimeContainer;
}

/** A kubelet asks a container that is not ready yet more often than its period, too. */
const eagerPeriodMs = 100;

/** Whether the action succeeds before the signal aborts. */
export async function passes(
  action: Probe & Hook,
  { declared, container }: Probed,
  signal: AbortSignal,
): Promise<boolean> {
  const { exec, httpGet, tcpSocket, sleep: rest } = action;
  const portOf = (port: string | number): number =>
    declared.ports?.find(({ name }) => name === port)?.containerPort ?? Number(port);
  try {
    if (exec) return (await container.exec(exec.command ?? [], signal)) === 0;
    if (tcpSocket) {
      const socket = connect({ host: tcpSocket.host || podAddress, port: portOf(tcpSocket.port) });
      await once(socket, 'connect', { signal }).finally(() => socket.destroy());
    }
    if (rest) await sleep(rest.seconds * 1000, undefined, { signal });
    if (!httpGet) return true;
    const { scheme = 'http', host, port, path = '', httpHeaders = [] } = httpGet;
    const { sendHttp } = await import('@tiphys/tasks');
    const { statusCode } = await sendHttp({
      url: `${scheme.toLowerCase()}://${host || podAddress}:${portOf(port)}/${path.replace(/^\//, '')}`,
      method: 'GET',
      headers: Object.fromEntries(httpHeaders.map(({ name, value }) => [name, [value]])),
      insecureSkipVerify: true,
      timeoutMs: 600_000,
      maxBodyBytes: 16 * 2 ** 20,
      signal,
    });
    return statusCode < 400;
  } catch {
    return false;
  }
}

/** Gives true once the probe has passed, or false once it has failed often enough, as far as `until` asks. Rejects when the signal aborts. */
export async function watchProbe(
  probe: Probe,
  probed: Probed,
  until: 'passed' | 'failed' | 'either',
  signal: AbortSignal,
): Promise<boolean> {
  const { initialDelaySeconds = 0, periodSeconds, timeoutSeconds, successThreshold, failureThreshold } = probe;
  await sleep(initialDelaySeconds * 1000, undefined, { signal });
  for (let [successes, failures] = [0, 0]; ;) {
    const timeout = AbortSignal.timeout((timeoutSeconds || 1) * 1000);
    const hasPassed = await passes(probe, probed, AbortSignal.any([signal, timeout]));
    signal.throwIfAborted();
    [successes, failures] = hasPassed ? [successes + 1, 0] : [0, failures + 1];
    if (until !== 'failed' && successes >= (successThreshold || 1)) return true;
    if (until !== 'passed' && failures >= (failureThreshold || 3)) return false;
    await sleep(until === 'passed' && !hasPassed ? eagerPeriodMs : (periodSeconds || 10) * 1000, undefined, { signal });
  }
}
