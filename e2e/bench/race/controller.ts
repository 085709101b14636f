import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Pod } from '@tiphys/core';
import { resources, unlessNotFound } from '@tiphys/kube';
import { client } from '../../support/cluster.ts';
import { logOf } from '../../support/diagnostics.ts';
import { allow, createAccount } from '../../support/rights.ts';
import type { Sandbox } from '../../support/sandbox.ts';
import { watchUntil } from '../../support/wait.ts';
import type { Engine } from './engines.ts';

export interface Usage {
  cpuSeconds: number;
  residentMB: number;
  peakMB: number;
}

const firstName = 'workflow-controller';
const ticksPerSecond = 100;
export const sharedConfig = {
  nodeEvents: { enabled: false },
  workflowEvents: { enabled: false },
  metricsConfig: { enabled: false },
  telemetryConfig: { enabled: false },
};

/** The brackets keep the pattern from matching the shell that holds it. */
const findProcess = 'cd $(dirname $(grep -l -e "--[n]amespaced" /proc/[0-9]*/cmdline 2>/dev/null | head -1))';

/** One engine's controller, as a pod that serves its own namespace alone. A probe beside it reads its `/proc`. */
export class Controller {
  readonly #sandbox: Sandbox;
  readonly #metadata: { namespace: string; name: string };

  constructor(sandbox: Sandbox, name = firstName) {
    this.#sandbox = sandbox;
    this.#metadata = { namespace: sandbox.name, name };
  }

  async start(engine: Engine): Promise<void> {
    const { namespace } = this.#metadata;
    await createAccount(namespace, firstName, [allow('*', '*', '*')]);
    const config = JSON.stringify({ ...sharedConfig, ...engine.config, instanceID: namespace });
    await client.create(resources.configMaps, {
      metadata: { namespace, name: `${firstName}-configmap` },
      data: { config },
    });
    await this.join(engine);
  }

  /** Starts the pod alone, as a further replica of one that has been started. */
  async join(engine: Engine): Promise<void> {
    await client.create(resources.pods, { metadata: this.#metadata, spec: podSpecOf(engine, this.#metadata.name) });
    await this.#until((pod) => pod?.status?.phase === 'Running');
  }

  /** Throws if the controller has ended, as it does when it loses its lease. */
  async usage(): Promise<Usage> {
    return usageFrom(await this.#probe(`${findProcess} && cat stat status`));
  }

  /** What is left after a full collection. The controller must have been started with `reportingHeap`. */
  async liveHeapMB(): Promise<number> {
    const ask = `rm -f /out/heap; ${findProcess} && kill -USR2 $(basename $PWD)`;
    return Number(await this.#probe(`${ask} && until [ -s /out/heap ]; do sleep 0.1; done; cat /out/heap`)) / 1e6;
  }

  /** Ends a controller that was started with `profiled`, which makes it write its profile. */
  async saveProfile(file: string): Promise<void> {
    const end = `${findProcess} && kill $(basename $PWD) && while [ -e stat ]; do sleep 0.1; done`;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, await this.#probe(`${end}; cat /out/*.cpuprofile`));
  }

  /** As if its machine had failed. */
  async kill(): Promise<void> {
    await this.#probe(`${findProcess} && kill -9 $(basename $PWD)`);
  }

  lastLines(): Promise<string> {
    return logOf({ metadata: this.#metadata }, { container: 'controller', tailLines: 10 });
  }

  async stop(): Promise<void> {
    await unlessNotFound(client.delete(resources.pods, this.#metadata, { gracePeriodSeconds: 1 }));
    await this.#until((pod) => !pod || pod.status?.containerStatuses?.[0]?.state?.terminated);
  }

  async #probe(script: string): Promise<string> {
    try {
      return await this.#sandbox.kubectl(['exec', this.#metadata.name, '--container=probe', '--', 'sh', '-ec', script]);
    } catch (cause) {
      throw new Error(`The controller may have ended. Its last lines:\n${await this.lastLines()}`, { cause });
    }
  }

  async #until(check: (pod: Pod | undefined) => unknown): Promise<void> {
    const selection = { namespace: this.#metadata.namespace, fieldSelector: `metadata.name=${this.#metadata.name}` };
    await watchUntil(resources.pods, selection, ([pod]) => check(pod));
  }
}

/** From a process's `stat` and then its `status`, as /proc has them. */
export function usageFrom(files: string): Usage {
  const [stat = '', ...status] = files.split('\n');
  const [user = NaN, system = NaN] = stat.split(') ')[1]?.split(' ').slice(11, 13).map(Number) ?? [];
  const megabytes = (field: string): number =>
    (Number(status.find((line) => line.startsWith(`${field}:`))?.split(/\s+/)[1]) * 1024) / 1e6;
  return { cpuSeconds: (user + system) / ticksPerSecond, residentMB: megabytes('VmRSS'), peakMB: megabytes('VmHWM') };
}

/** It collects several times, since finalizers that run after one collection free more for the next. */
export function reportingHeap(engine: Engine): Engine {
  const report = `import { writeFileSync } from 'node:fs';
    import { setTimeout as sleep } from 'node:timers/promises';
    process.on('SIGUSR2', async () => {
      for (let round = 0; round < 4; round++) await sleep(100).then(gc);
      writeFileSync('/out/heap', String(process.memoryUsage().heapUsed));
    });`;
  return { ...engine, nodeFlags: ['--expose-gc', `--import=data:text/javascript,${encodeURIComponent(report)}`] };
}

export function profiled(engine: Engine): Engine {
  return { ...engine, nodeFlags: [...(engine.nodeFlags ?? []), '--cpu-prof', '--cpu-prof-dir=/out'] };
}

function podSpecOf({ image, nodeFlags, args, env }: Engine, name: string): Pod['spec'] {
  const variables = Object.entries({ LEADER_ELECTION_IDENTITY: name, ...env });
  const shared = { imagePullPolicy: 'IfNotPresent', volumeMounts: [{ name: 'out', mountPath: '/out' }] };
  return {
    serviceAccountName: firstName,
    restartPolicy: 'Never',
    shareProcessNamespace: true,
    securityContext: { runAsUser: 8737 },
    volumes: [{ name: 'out', emptyDir: {} }],
    containers: [
      {
        ...shared,
        name: 'controller',
        image,
        command: nodeFlags && ['node', ...nodeFlags, '/app/main.mjs'],
        args: [...args, '--namespaced'],
        // As installed. With no request, a controller gets next to no CPU while the node starts many pods.
        resources: { requests: { cpu: '100m' } },
        env: variables.map(([key, value]) => ({ name: key, value })),
      },
      { ...shared, name: 'probe', image: 'busybox', command: ['sleep', '86400'] },
    ],
  };
}
