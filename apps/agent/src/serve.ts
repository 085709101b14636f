import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { mountedSecrets } from '@tiphys/artifacts';
import {
  agentGaveUpExitCode,
  agentHealthPortVariable,
  agentPaths,
  agentSettingsVariable,
  logSettingsIn,
  parseJson,
  Secret,
  type AgentSettings,
} from '@tiphys/core';
import { HttpKubeClient, inClusterConnection, systemClock as clock } from '@tiphys/kube';
import {
  AgentForbiddenError,
  artifactFiles,
  ClusterCatalog,
  httpRunner,
  pluginRunner,
  readSecretKey,
  resourceRunner,
  runAgent,
  sendHttp,
} from '@tiphys/tasks';
import { Health, stuckAfterMs } from '@tiphys/telemetry/health';
import { createLogger, exitOnUnhandledRejection } from '@tiphys/telemetry/logger';
import { serveProbes } from '@tiphys/telemetry/probes';
import { trustAuthorities } from './authorities.ts';
import { threadedJq } from './jq.ts';

/** Runs the agent of the pod that this process is in, and exits when told to stop. */
export async function serve(entryFile: string): Promise<never> {
  const logger = createLogger(logSettingsIn(process.env));
  const stop = new AbortController();
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => stop.abort());
  exitOnUnhandledRejection(logger);

  const healthPort = process.env[agentHealthPortVariable];
  if (healthPort) {
    const health = new Health(clock, stuckAfterMs(process.env), stop.signal);
    await serveProbes(Number(healthPort), health, logger, stop.signal);
  }

  await trustAuthorities(agentPaths.authorities, logger);
  const settings = readSettings();
  const { workflow } = settings;
  const client = new HttpKubeClient(await inClusterConnection({ namespace: workflow.namespace }), {
    userAgent: 'tiphys-agent',
  });
  const files = artifactFiles({
    readSecret: mountedSecrets(agentPaths.secrets),
    pluginsFolder: agentPaths.artifactPlugins,
  });
  const runners = {
    http: httpRunner({
      clock,
      send: sendHttp,
      proxyEnv: process.env,
      readSecretKey: (selector, signal) =>
        readSecretKey({ client, clock, namespace: workflow.namespace }, selector, signal),
    }),
    plugin: pluginRunner({ settings, clock, send: sendHttp, readToken }),
    resource: resourceRunner({
      client,
      clock,
      logger,
      workflow,
      catalog: new ClusterCatalog(client),
      files,
      jq: threadedJq(entryFile),
    }),
  };

  logger.info(
    { taskSet: settings.taskSet, plugins: settings.plugins.map(({ name }) => name) },
    'The agent has started',
  );
  try {
    await runAgent({ client, clock, logger, settings, runners }, stop.signal);
    return process.exit(0);
  } catch (error) {
    if (!(error instanceof AgentForbiddenError)) throw error;
    logger.error({}, error.message);
    await writeFile('/dev/termination-log', error.message);
    return process.exit(agentGaveUpExitCode);
  }
}

function readSettings(): AgentSettings {
  const text = process.env[agentSettingsVariable];
  if (!text)
    throw new Error(`${agentSettingsVariable} is not set. This program runs only in a pod that the controller made.`);
  return parseJson(text) as AgentSettings;
}

async function readToken(container: string): Promise<Secret> {
  return new Secret(await readFile(join(agentPaths.pluginTokens, container, 'token'), 'utf8'));
}
