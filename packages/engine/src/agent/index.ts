// Which agent pod runs a task, what that pod looks like, and the patches that hand tasks to it. All are plain functions.
export type * from './contract.ts';
export { agentHealth } from './health.ts';
export { placeTask, type Placement } from './placement.ts';
export {
  candidatePlugins,
  identifyPlugin,
  isLeftOut,
  pluginAccountName,
  pluginFromConfigMap,
  pluginFromWorkflow,
  startedPlugins,
  tokenSecretName,
  withoutClashes,
  type Plugin,
  type PluginAccount,
  type StartedPlugin,
} from './plugins.ts';
export { buildAgentPod } from './pod.ts';
export { agentPodName, taskSetOfPod } from './profile.ts';
export { sidecarSecrets } from './sidecars.ts';
export {
  agentKeyPatch,
  completedPatch,
  entriesOf,
  newTaskSet,
  planSpec,
  specPatch,
  statusPatch,
  type SpecChange,
} from './task-set.ts';
