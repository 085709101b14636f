// What every part shares: the schemas of Argo's kinds, labels, names and IDs, requests, and reading YAML as kubectl does.
//
// It does no I/O. Names, IDs and labels are stored in users' clusters, so the way they are made may never change.
export * from './agent.ts';
export * from './artifact-location.ts';
export * from './chunks.ts';
export * from './compression.ts';
export * from './config.ts';
export * from './database-config.ts';
export * from './extensions.ts';
export * from './fan-in.ts';
export * from './mysql-options.ts';
export type * from './shared-claims.ts';
export * from './json.ts';
export type * from './kubernetes.ts';
export * from './labels.ts';
export * from './limits.ts';
export * from './loose-ends.ts';
export * from './logging.ts';
export { metricsTtlMs, type MetricModifier, type MetricsConfig } from './metrics-config.ts';
export * from './names.ts';
export * from './holds.ts';
export * from './notifications.ts';
export * from './node-selector.ts';
export * from './node-templates.ts';
export * from './blame.ts';
export * from './parameters.ts';
export * from './phases.ts';
export * from './problems.ts';
export * from './requests.ts';
export {
  FlagError,
  kubectlHint,
  parseResourceFlags,
  type ResourceAction,
  type ResourceFlags,
} from './resource-flags.ts';
export * from './resource-template.ts';
export * from './run-number.ts';
export {
  artifactRepositorySchema,
  type Artifact,
  type ArtifactLocation,
  type ArtifactRepository,
  type Metadata,
} from './schema/artifacts.ts';
export type { Infer, Schema } from './schema/builder.ts';
export * as schemas from './schema/builder.ts';
export * from './schema/decode.ts';
export { integerRanges, isText, textPatterns } from './schema/formats.ts';
export * from './schema/go-types.ts';
export * from './schema/kinds.ts';
export { containerSchema, isKubernetesType, podSpecSchema } from './schema/kubernetes.ts';
export type { Memoize, Metric, RetryStrategy, Synchronization } from './schema/policies.ts';
export * from './schema/resources.ts';
export * from './schema/set-aside.ts';
export {
  workflowSpecSchema,
  type ExecutorPlugin,
  type PodGC,
  type WorkflowSpec,
  type WorkflowTemplateRef,
} from './schema/spec.ts';
export { nodeStatusSchema, workflowStatusSchema } from './schema/status.ts';
export type {
  Condition,
  NodePhase,
  Nodes,
  NodeStatus,
  NodeType,
  SynchronizationStatus,
  WorkflowPhase,
  WorkflowStatus,
} from './schema/status.ts';
export { templateSchema } from './schema/templates.ts';
export type {
  ContainerSetTemplate,
  DagTask,
  DagTemplate,
  DataTemplate,
  HttpTemplate,
  LifecycleHook,
  ResourceTemplate,
  Template,
  TemplateRef,
  UserContainer,
  WorkflowStep,
} from './schema/templates.ts';
export { outputsSchema, type Arguments, type Inputs, type Outputs, type Parameter } from './schema/values.ts';
export * from './search.ts';
export * from './secret-parameters.ts';
export * from './secret.ts';
export * from './selectors.ts';
export * from './step-path.ts';
export * from './template-kinds.ts';
export * from './time.ts';
export * from './waits.ts';
export * from './yaml.ts';
export type { SsoConfig } from './sso-config.ts';
export * from './version.ts';
export * from './warm.ts';
