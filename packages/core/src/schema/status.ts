import { artifactRepositorySchema } from './artifacts.ts';
import { flag, int32, integer, list, map, struct, text, time, word, type Infer } from './builder.ts';
import { volume } from './kubernetes.ts';
import { workflowSpecSchema } from './spec.ts';
import { templateRef, templateSchema } from './templates.ts';
import { outputsSchema, values } from './values.ts';

export type WorkflowPhase = '' | 'Pending' | 'Running' | 'Succeeded' | 'Failed' | 'Error';
export type NodePhase = 'Pending' | 'Running' | 'Succeeded' | 'Failed' | 'Error' | 'Skipped' | 'Omitted';
export type NodeType =
  | 'Pod'
  | 'Container'
  | 'Steps'
  | 'StepGroup'
  | 'DAG'
  | 'TaskGroup'
  | 'Retry'
  | 'Skipped'
  | 'Suspend'
  | 'HTTP'
  | 'Plugin'
  | 'ResourceMonitor';

export const nodeStatusSchema = struct(
  {
    displayName: text,
    templateName: text,
    templateRef,
    templateScope: text,
    phase: word<NodePhase>(),
    message: text,
    boundaryID: text,
    children: list(text),
    outboundNodes: list(text),
    startedAt: time,
    finishedAt: time,
    estimatedDuration: integer,
    progress: text,
    resourcesDuration: map(integer),
    inputs: values,
    outputs: outputsSchema,
    podIP: text,
    hostNodeName: text,
    daemoned: flag,
    nodeFlag: struct({ hooked: flag, retried: flag }),
    memoizationStatus: struct({ hit: flag, key: text, cacheName: text }),
    synchronizationStatus: struct({ waiting: text }),
    failedPodRestarts: int32,
    restartingPodUID: text,
    taskResultSynced: flag,
  },
  { id: text, name: text, type: word<NodeType>() },
);

export const condition = struct({ type: text, status: text, message: text });

const mutexHoldings = list(struct({ mutex: text, holder: text }));
const semaphoreHoldings = list(struct({ semaphore: text, holders: list(text) }));
const synchronizationStatus = struct({
  mutex: struct({ holding: mutexHoldings, waiting: mutexHoldings }),
  semaphore: struct({ holding: semaphoreHoldings, waiting: semaphoreHoldings }),
});

export const workflowStatusSchema = struct({
  phase: word<WorkflowPhase>(),
  message: text,
  startedAt: time,
  finishedAt: time,
  estimatedDuration: integer,
  progress: text,
  resourcesDuration: map(integer),
  conditions: list(condition),
  outputs: outputsSchema,

  nodes: map(nodeStatusSchema),
  compressedNodes: text,
  offloadNodeStatusVersion: text,

  storedTemplates: map(templateSchema),
  storedWorkflowTemplateSpec: workflowSpecSchema,
  persistentVolumeClaims: list(volume),
  synchronization: synchronizationStatus,
  artifactRepositoryRef: struct({
    configMap: text,
    key: text,
    namespace: text,
    default: flag,
    artifactRepository: artifactRepositorySchema,
  }),
  artifactGCStatus: struct({ strategiesProcessed: map(flag), podsRecouped: map(flag), notSpecified: flag }),
  taskResultsCompletionStatus: map(flag),
});

export interface NodeStatus extends Infer<typeof nodeStatusSchema> {}
export type Nodes = Record<string, NodeStatus>;
export interface Condition extends Infer<typeof condition> {}
export interface SynchronizationStatus extends Infer<typeof synchronizationStatus> {}
export interface WorkflowStatus extends Infer<typeof workflowStatusSchema> {}
