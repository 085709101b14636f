import type { JsonValue } from '../json.ts';
import { artifact, artifactLocation, podMetadata } from './artifacts.ts';
import {
  anyJson,
  both,
  bytes,
  extension,
  flag,
  integer,
  intOrText,
  list,
  map,
  ref,
  struct,
  text,
  type Infer,
  type Schema,
} from './builder.ts';
import * as k8s from './kubernetes.ts';
import { memoize, metrics, retryStrategy, synchronization } from './policies.ts';
import { outputsSchema, values } from './values.ts';

export const templateRef = struct({ name: text, template: text, clusterScope: flag });
export const lifecycleHook = struct({ template: text, templateRef, arguments: values, expression: text });

const stepFields = struct(
  {
    template: text,
    templateRef,
    arguments: values,
    when: text,
    withItems: list(anyJson),
    withParam: text,
    withSequence: struct({ count: intOrText, start: intOrText, end: intOrText, format: text }),
    continueOn: struct({ error: flag, failed: flag }),
    onExit: text,
    hooks: map(lifecycleHook),
  },
  { name: text },
);
const workflowStep: Schema<WorkflowStep> = {
  ...both(stepFields, struct({ inline: ref<Template>('Template') })),
  format: 'known-keys',
};
const dagTask: Schema<DagTask> = both(workflowStep, struct({ dependencies: list(text), depends: text }));

const userContainer = both(k8s.containerSchema, struct({ mirrorVolumeMounts: flag }, { name: text }));
const containerSet = struct(
  { volumeMounts: list(k8s.volumeMount), retryStrategy: struct({ duration: text }, { retries: intOrText }) },
  { containers: list(both(k8s.containerSchema, struct({ dependencies: list(text) }, { name: text }))) },
);

const resource = struct(
  {
    manifest: text,
    manifestFrom: struct({}, { artifact }),
    flags: list(text),
    mergeStrategy: text,
    setOwnerReference: flag,
    successCondition: text,
    failureCondition: text,
  },
  { action: text },
);

const httpHeader = struct({ value: text, valueFrom: struct({ secretKeyRef: k8s.keySelector }) }, { name: text });
const http = struct(
  {
    method: text,
    headers: list(httpHeader),
    body: text,
    bodyFrom: struct({ bytes }),
    timeoutSeconds: integer,
    successCondition: text,
    insecureSkipVerify: flag,
  },
  { url: text },
);

const data = struct(
  { transformation: list(struct({}, { expression: text })) },
  { source: struct({ artifactPaths: artifact }) },
);

/** Pod settings that a workflow gives to all its steps and that a template may override. */
export const podSettings = struct({
  affinity: k8s.affinity,
  automountServiceAccountToken: flag,
  executor: struct({ serviceAccountName: text }),
  hostAliases: list(k8s.hostAlias),
  nodeSelector: map(text),
  podResources: k8s.resourceRequirements,
  podSpecPatch: text,
  resourceClaims: list(k8s.podResourceClaim),
  schedulerName: text,
  securityContext: k8s.podSecurityContext,
  serviceAccountName: text,
  tolerations: list(k8s.toleration),
  volumes: list(k8s.volume),
});

const plugin: Schema<Record<string, JsonValue>> = { ...map(anyJson), format: 'one-key' };

const templateFields = both(
  podSettings,
  struct({
    name: text,
    annotations: map(text),
    inputs: values,
    outputs: outputsSchema,

    container: k8s.containerSchema,
    script: both(k8s.containerSchema, struct({ source: text })),
    containerSet,
    data,
    resource,
    http,
    plugin,
    suspend: struct({ duration: text }),

    metadata: podMetadata,
    daemon: flag,
    initContainers: list(userContainer),
    sidecars: list(userContainer),
    priorityClassName: text,
    archiveLocation: artifactLocation,

    activeDeadlineSeconds: intOrText,
    timeout: text,
    pendingTimeout: text,
    parallelism: integer,
    failFast: flag,
    failureStrategy: extension(struct({ terminateRunningPods: flag, when: text })),
    retryStrategy,
    synchronization,
    memoize,
    metrics,
  }),
);

export const templateSchema: Schema<Template> = both(
  templateFields,
  struct({
    steps: list(list(workflowStep)),
    dag: struct({ target: text, failFast: flag }, { tasks: list(dagTask) }),
  }),
);

export interface WorkflowStep extends Infer<typeof stepFields> {
  inline?: Template;
}

export interface DagTask extends WorkflowStep {
  dependencies?: string[];
  depends?: string;
}

export interface DagTemplate {
  tasks: DagTask[];
  target?: string;
  failFast?: boolean;
}

export interface Template extends Infer<typeof templateFields> {
  steps?: WorkflowStep[][];
  dag?: DagTemplate;
}

export interface TemplateRef extends Infer<typeof templateRef> {}
export interface LifecycleHook extends Infer<typeof lifecycleHook> {}
export interface UserContainer extends Infer<typeof userContainer> {}
export interface ContainerSetTemplate extends Infer<typeof containerSet> {}
export interface ResourceTemplate extends Infer<typeof resource> {}
export interface HttpTemplate extends Infer<typeof http> {}
export interface DataTemplate extends Infer<typeof data> {}
