import type { ControllerConfig, WorkflowIdentity } from '@tiphys/core';
import type { TaskEntry } from '@tiphys/engine';
import type { Clock, KubeClient, Logger } from '@tiphys/kube';

export interface AgentsOptions {
  client: KubeClient;
  clock: Clock;
  logger: Logger;
  config: () => ControllerConfig;
  controllerNamespace: string;
  /** The one namespace that the controller manages, if it does not manage all. */
  namespace?: string;
  agentImage: string;
  /** Whether plugins are read from ConfigMaps. */
  pluginsEnabled: boolean;
  /** Whether a workflow may bring its own, in `executorPlugins`. The default is `pluginsEnabled`. */
  workflowPluginsEnabled?: boolean;
  /** An entry has changed, or has gone. It is never called from within `assign`, `drop` or `dismiss`. */
  onTask(workflow: WorkflowIdentity, nodeId: string, entry: TaskEntry | undefined): void;
  /** An agent's pod has come into view. */
  onPod(workflow: WorkflowIdentity): void;
  recordEvent(workflow: WorkflowIdentity, event: { type: 'Normal' | 'Warning'; reason: string; message: string }): void;
}
