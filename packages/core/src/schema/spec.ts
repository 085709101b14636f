import { artifactGC, podMetadata } from './artifacts.ts';
import { both, flag, int32, integer, list, map, struct, text, type Infer } from './builder.ts';
import * as k8s from './kubernetes.ts';
import { metrics, retryStrategy, synchronization } from './policies.ts';
import { lifecycleHook, podSettings, templateSchema } from './templates.ts';
import { values } from './values.ts';

export const workflowTemplateRef = struct({ name: text, clusterScope: flag });

const executorPlugin = struct(
  {},
  {
    metadata: k8s.objectMeta,
    spec: struct({}, { sidecar: struct({ automountServiceAccountToken: flag }, { container: k8s.containerSchema }) }),
  },
);
const podGC = struct({ strategy: text, labelSelector: k8s.labelSelector, deleteDelayDuration: text });

export const workflowSpecSchema = both(
  podSettings,
  struct({
    entrypoint: text,
    arguments: values,
    templates: list(templateSchema),
    templateDefaults: templateSchema,
    workflowTemplateRef,
    workflowMetadata: both(podMetadata, struct({ labelsFrom: map(struct({}, { expression: text })) })),
    onExit: text,
    hooks: map(lifecycleHook),

    suspend: flag,
    shutdown: text,
    activeDeadlineSeconds: integer,
    parallelism: integer,
    priority: int32,
    retryStrategy,
    synchronization,
    metrics,

    podMetadata,
    podPriorityClassName: text,
    podDisruptionBudget: k8s.podDisruptionBudgetSpec,
    imagePullSecrets: list(k8s.localReference),
    hostNetwork: flag,
    dnsPolicy: text,
    dnsConfig: k8s.podDnsConfig,
    volumeClaimTemplates: list(k8s.persistentVolumeClaim),
    executorPlugins: list(executorPlugin),

    archiveLogs: flag,
    artifactRepositoryRef: struct({ configMap: text, key: text }),
    artifactGC: both(artifactGC, struct({ forceFinalizerRemoval: flag, podSpecPatch: text })),
    podGC,
    volumeClaimGC: struct({ strategy: text }),
    ttlStrategy: struct({
      secondsAfterCompletion: int32,
      secondsAfterSuccess: int32,
      secondsAfterFailure: int32,
    }),
  }),
);

export interface WorkflowSpec extends Infer<typeof workflowSpecSchema> {}
export interface WorkflowTemplateRef extends Infer<typeof workflowTemplateRef> {}
export interface ExecutorPlugin extends Infer<typeof executorPlugin> {}
export interface PodGC extends Infer<typeof podGC> {}
