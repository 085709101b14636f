import type { ControllerConfig } from '@tiphys/core';
import type { Chunking, StepRuntime } from '@tiphys/engine';
import type { Clock, KubeClient, Logger, ObjectRef, Share } from '@tiphys/kube';
import type { Send } from '@tiphys/net/http';
import type { Databases } from './database/ports.ts';
import type { Telemetry } from './telemetry.ts';

export interface ControllerOptions {
  client: KubeClient;
  clock: Clock;
  logger: Logger;
  /** The current configuration. Its `instanceID` must not change. */
  config: () => ControllerConfig;
  controllerNamespace: string;
  /** The one namespace to manage; all of them if absent. */
  namespace?: string;
  runtime: StepRuntime;
  agentImage: string;
  /** Whether plugins are read from ConfigMaps. */
  pluginsEnabled: boolean;
  /** Whether a workflow may bring its own, in `executorPlugins`. The default is `pluginsEnabled`. */
  workflowPluginsEnabled?: boolean;
  /** Spec fields that a submitter may set in spite of `workflowRestrictions`. */
  openFields?: readonly string[];
  /** For the archive, offloaded nodes and locks, where the configuration asks for them. */
  databases?: Databases;
  /** For tests, in which small workflows have chunks. */
  chunking?: Chunking;
  /** The last lines of a container's log. Without it, superseded attempts keep none. */
  readLog?: (pod: ObjectRef, options: { container: string; tailLines: number; signal: AbortSignal }) => Promise<string>;
  /** Calls the webhooks of notifications. By default over the network. */
  sendHttp?: Send;
  /** The most that the JavaScript heap may take. */
  heapBytes?: number;
  /** This replica's part of the workflows. Absent if it is the only one. */
  share?: Share;
  /** Asked just before each pod is created. */
  holdsLease?: () => boolean;
  telemetry?: Telemetry;
}
