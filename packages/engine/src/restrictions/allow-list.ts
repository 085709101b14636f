import { didYouMean, type Artifact, type ArtifactLocation, type WorkflowSpec } from '@tiphys/core';

/**
 * What a submitter may set of a `T`. `false` closes a field with all that is in it. Only a plain value can be opened
 * with `true`, so a field that is added anywhere under an open one does not compile until it is classified.
 */
export type Allowance<T> = false | (T extends readonly (infer Item)[] ? Allowance<Item> : Opening<T>);

type Opening<T> = T extends object ? (string extends keyof T ? { '*': Allowance<T[keyof T]> } : Fields<T>) : true;
type Fields<T> = { [Field in keyof T]-?: Allowance<NonNullable<T[Field]>> };

const anyEntry = { '*': true } as const;
const marker = { '*': false } as const;

/** The submitter picks an object. Where it is fetched from and with whose credentials is the template's business. */
export const locationAllowance = {
  archiveLogs: true,
  raw: { data: true },
  s3: {
    key: true,
    endpoint: false,
    bucket: false,
    region: false,
    insecure: false,
    addressingStyle: false,
    accessKeySecret: false,
    secretKeySecret: false,
    sessionTokenSecret: false,
    caSecret: false,
    roleARN: false,
    useSDKCreds: false,
    createBucketIfNotPresent: false,
    encryptionOptions: false,
  },
  gcs: { key: true, bucket: false, serviceAccountKeySecret: false },
  azure: { blob: true, endpoint: false, container: false, accountKeySecret: false, useSDKCreds: false },
  plugin: { key: true, name: true, configuration: false, connectionTimeoutSeconds: true },
  artifactory: { url: false, usernameSecret: false, passwordSecret: false },
  http: { url: false, headers: false, auth: false, saveStreamViaFile: true },
  git: {
    revision: true,
    branch: true,
    singleBranch: true,
    depth: true,
    fetch: true,
    disableSubmodules: true,
    repo: false,
    usernameSecret: false,
    passwordSecret: false,
    sshPrivateKeySecret: false,
    insecureIgnoreHostKey: false,
    insecureSkipTLS: false,
  },
  oss: false,
  hdfs: false,
} as const satisfies Fields<ArtifactLocation>;

export const collectionAllowance = { strategy: true, serviceAccountName: false, podMetadata: false } as const;

export const artifactAllowance = {
  ...locationAllowance,
  name: true,
  subPath: true,
  optional: true,
  archive: { tar: { compressionLevel: true }, zip: marker, none: marker },
  artifactGC: collectionAllowance,
  path: false,
  mode: false,
  recurseMode: false,
  from: false,
  fromExpression: false,
  globalName: false,
  deleted: false,
} as const satisfies Fields<Artifact>;

/** What a workflow may set on top of its template under `workflowRestrictions`. */
export const specAllowance = {
  workflowTemplateRef: { name: true, clusterScope: true },
  entrypoint: true,
  arguments: {
    artifacts: artifactAllowance,
    parameters: {
      name: true,
      value: true,
      default: true,
      description: true,
      globalName: false,
      enum: false,
      schema: false,
      valueFrom: {
        event: true,
        // The controller would read any ConfigMap of the namespace for the submitter.
        configMapKeyRef: false,
        secretKeyRef: false,
        default: false,
        path: false,
        jsonPath: false,
        jqFilter: false,
        parameter: false,
        expression: false,
        supplied: false,
      },
    },
  },
  suspend: true,
  shutdown: true,
  activeDeadlineSeconds: true,
  priority: true,
  archiveLogs: true,
  ttlStrategy: { secondsAfterCompletion: true, secondsAfterSuccess: true, secondsAfterFailure: true },
  podGC: {
    strategy: true,
    deleteDelayDuration: true,
    labelSelector: { matchLabels: anyEntry, matchExpressions: { key: true, operator: true, values: true } },
  },
  volumeClaimGC: { strategy: true },
  artifactGC: { ...collectionAllowance, forceFinalizerRemoval: true, podSpecPatch: false },
  workflowMetadata: { labels: anyEntry, annotations: anyEntry, labelsFrom: { '*': { expression: true } } },
  metrics: {
    prometheus: {
      name: true,
      help: true,
      when: true,
      labels: { key: true, value: true },
      counter: { value: true },
      gauge: { value: true, realtime: true, operation: true },
      histogram: { value: true, buckets: true },
    },
  },

  templates: false,
  templateDefaults: false,
  onExit: false,
  hooks: false,
  parallelism: false,
  retryStrategy: false,
  synchronization: false,
  executorPlugins: false,
  artifactRepositoryRef: false,
  volumes: false,
  volumeClaimTemplates: false,
  serviceAccountName: false,
  automountServiceAccountToken: false,
  executor: false,
  securityContext: false,
  podSpecPatch: false,
  podMetadata: false,
  podResources: false,
  podPriorityClassName: false,
  podDisruptionBudget: false,
  resourceClaims: false,
  imagePullSecrets: false,
  hostNetwork: false,
  hostAliases: false,
  dnsPolicy: false,
  dnsConfig: false,
  affinity: false,
  nodeSelector: false,
  tolerations: false,
  schedulerName: false,
} as const satisfies Fields<WorkflowSpec>;

/** Reads `WORKFLOW_USER_OVERRIDE_ALLOWLIST`. Throws for a name that is no field of a spec. */
export function readOpenFields(list = ''): string[] {
  const fields = list.split(',').flatMap((name) => name.trim() || []);
  const unknown = fields.find((name) => !Object.hasOwn(specAllowance, name));
  if (unknown === undefined) return fields;
  const hint = didYouMean(unknown, Object.keys(specAllowance));
  throw new Error(
    `WORKFLOW_USER_OVERRIDE_ALLOWLIST names "${unknown}", which is no field of a workflow's spec.${hint}`,
  );
}
