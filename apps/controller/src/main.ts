import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import { text } from 'node:stream/consumers';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { Databases } from '@tiphys/archive';
import { messageOf } from '@tiphys/core';
import { readOpenFields } from '@tiphys/engine';
import {
  connect,
  readSecret,
  resources,
  runAsReplica,
  systemClock as clock,
  unlessNotFound,
  type ObjectRef,
  type PodLogOptions,
} from '@tiphys/kube';
import { removeFinalizers, runController, stopController } from '@tiphys/reconcile';
import { exitOnUnhandledRejection } from '@tiphys/telemetry/logger';
import { loadConfiguration } from './configuration.ts';
import { checkCrds } from './crd-check.ts';
import { parseFlags } from './flags.ts';
import { loadStepRuntime } from './step-runtime.ts';
import { Observability } from './telemetry/index.ts';

// A short workflow lives just long enough to age, and V8 would let such garbage quadruple the heap.
setFlagsFromString('--heap-growing-percent=50');

/** Of the last lines of a log, which may be of any length. */
const limitBytes = 4 * 1024 * 1024;

const flags = parseFlags(process.argv.slice(2));
const observability = new Observability(flags);
const { logger } = observability;

async function main(signal: AbortSignal): Promise<'stopped' | 'lost'> {
  await observability.serveProbes(flags.healthPort);
  const runtime = await loadStepRuntime(flags);
  const client = await connect({ userAgent: 'tiphys-controller', kubeconfig: flags.kubeconfig });
  const controllerNamespace = flags.namespace ?? client.namespace;
  const shared = { client, clock, logger };
  const config = await loadConfiguration(shared, flags, controllerNamespace, signal);

  const { instanceID, namespace: configured } = config();
  const namespace = (flags.namespaced ? flags.managedNamespace || controllerNamespace : configured) || undefined;
  void checkCrds(client, namespace ?? controllerNamespace, logger);
  const options = {
    ...shared,
    config,
    controllerNamespace,
    namespace,
    runtime,
    readLog: async (pod: ObjectRef, query: PodLogOptions) => text(await client.podLogs(pod, { ...query, limitBytes })),
    heapBytes: getHeapStatistics().heap_size_limit,
    telemetry: await observability.start({ ...shared, config, namespace }),
    agentImage: flags.agentImage,
    pluginsEnabled: flags.executorPlugins,
    workflowPluginsEnabled: flags.workflowLevelExecutorPlugins,
    openFields: readOpenFields(process.env.WORKFLOW_USER_OVERRIDE_ALLOWLIST),
    databases: new Databases({
      config,
      readSecret: (key) => readSecret(client, { ...key, namespace: controllerNamespace }),
      // Kubernetes puts this in every namespace, and unlike the namespace itself the controller may read it.
      async readIdentity() {
        const rootCa = { namespace: controllerNamespace, name: 'kube-root-ca.crt' };
        return (await unlessNotFound(client.get(resources.configMaps, rootCa)))?.metadata.uid;
      },
      migrates: true,
    }),
  };
  // Argo's lease, so that the two never run the same workflows at once.
  const lease = {
    namespace: controllerNamespace,
    name: instanceID ? `workflow-controller-${instanceID}` : 'workflow-controller',
  };
  // A pod that restarts finds its own name in the lease and goes on at once. Processes on one host must differ.
  const identity = flags.kubeconfig ? `${hostname()}-${randomUUID()}` : hostname();
  const replica = {
    ...shared,
    lease,
    isExclusive: flags.uninstall,
    identity: flags.leaderElectionIdentity ?? identity,
    leaseDurationMs: flags.leaderElectionLeaseDuration,
    renewDeadlineMs: flags.leaderElectionRenewDeadline,
    retryPeriodMs: flags.leaderElectionRetryPeriod,
  };
  if (flags.uninstall) await stopController(options, signal);
  const work = flags.uninstall ? removeFinalizers : runController;
  return runAsReplica(replica, signal, (share, ending, holdsLease) => work({ ...options, share, holdsLease }, ending));
}

// Every request under way listens to the same signal.
setMaxListeners(0);
const stop = new AbortController();
for (const name of ['SIGTERM', 'SIGINT']) process.once(name, () => stop.abort());
exitOnUnhandledRejection(logger);

// An uninstall that was cut short must not pass for a finished one.
const codeOnSignal = flags.uninstall ? 1 : 0;

try {
  const outcome = await main(stop.signal);
  await observability.stop();
  // Without the lease, a fresh process is the surest way to act on nothing stale.
  process.exit(outcome === 'lost' ? 1 : stop.signal.aborted ? codeOnSignal : 0);
} catch (error) {
  if (!stop.signal.aborted) logger.fatal(`The controller cannot run: ${messageOf(error)}`);
  process.exit(stop.signal.aborted ? codeOnSignal : 1);
}
