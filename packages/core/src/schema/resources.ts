import { artifact, artifactLocation } from './artifacts.ts';
import { both, extension, flag, int32, integer, list, map, struct, text, time, word, type Infer } from './builder.ts';
import { keySelector, objectMeta, objectReference } from './kubernetes.ts';
import { workflowSpecSchema, workflowTemplateRef } from './spec.ts';
import { condition, workflowStatusSchema, type NodePhase } from './status.ts';
import { templateSchema } from './templates.ts';
import { outputsSchema, values } from './values.ts';

const object = struct({ apiVersion: text, kind: text }, { metadata: objectMeta });

export const workflowSchema = both(object, struct({ status: workflowStatusSchema }, { spec: workflowSpecSchema }));
export const workflowTemplateSchema = both(object, struct({}, { spec: workflowSpecSchema }));

const cronSpec = struct(
  {
    schedules: list(text),
    timezone: text,
    when: text,
    suspend: flag,
    concurrencyPolicy: text,
    startingDeadlineSeconds: integer,
    catchup: extension(flag),
    successfulJobsHistoryLimit: int32,
    failedJobsHistoryLimit: int32,
    stopStrategy: struct({}, { expression: text }),
    workflowMetadata: objectMeta,
  },
  { workflowSpec: workflowSpecSchema },
);
const cronStatus = struct({
  active: list(objectReference),
  lastScheduledTime: time,
  conditions: list(condition),
  succeeded: integer,
  failed: integer,
  phase: text,
});
export const cronWorkflowSchema = both(object, struct({ status: cronStatus }, { spec: cronSpec }));

const bindingSpec = struct(
  { submit: struct({ metadata: objectMeta, arguments: values }, { workflowTemplateRef }) },
  { event: struct({}, { selector: text }) },
);
export const workflowEventBindingSchema = both(object, struct({}, { spec: bindingSpec }));

/** `attempt` says which run of the node a task or a result belongs to: node IDs repeat after a manual retry. */
export const nodeResultSchema = struct({
  attempt: text,
  phase: word<NodePhase>(),
  message: text,
  outputs: outputsSchema,
  progress: text,
});
const agentTask = both(templateSchema, struct({ attempt: text, nodeName: text, secrets: map(keySelector) }));

export const workflowTaskResultSchema = both(object, nodeResultSchema);
export const workflowTaskSetSchema = both(
  object,
  struct({ spec: struct({ tasks: map(agentTask) }), status: struct({ nodes: map(nodeResultSchema) }) }),
);

const artifactsOfNode = struct({ archiveLocation: artifactLocation, artifacts: map(artifact) });
const artifactResults = struct({ artifactResults: map(struct({ name: text, success: flag, error: text })) });
export const workflowArtifactGCTaskSchema = both(
  object,
  struct({
    spec: struct({ artifactsByNode: map(artifactsOfNode) }),
    status: struct({ artifactResultsByNode: map(artifactResults) }),
  }),
);

export interface Workflow extends Infer<typeof workflowSchema> {}
export interface WorkflowTemplate extends Infer<typeof workflowTemplateSchema> {}
export interface ClusterWorkflowTemplate extends Infer<typeof workflowTemplateSchema> {}
export interface CronWorkflow extends Infer<typeof cronWorkflowSchema> {}
export interface WorkflowEventBinding extends Infer<typeof workflowEventBindingSchema> {}
export interface NodeResult extends Infer<typeof nodeResultSchema> {}
export interface AgentTask extends Infer<typeof agentTask> {}
export interface WorkflowTaskResult extends Infer<typeof workflowTaskResultSchema> {}
export interface WorkflowTaskSet extends Infer<typeof workflowTaskSetSchema> {}
export interface WorkflowArtifactGCTask extends Infer<typeof workflowArtifactGCTaskSchema> {}
