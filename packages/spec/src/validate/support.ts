import { containerSchema, isRecord, own } from '@tiphys/core';
import type { Place } from './place.ts';

// Every field of a workflow's spec is in this table, as acted on or as refused; a test holds it to the schema.
// To support a refused field, implement it and move it among the names that are acted on.

export class Refusal {
  readonly remedy: string;
  /** Whether a value asks for something. One that does not is no reason to refuse. */
  readonly asksFor: (value: unknown) => boolean;

  constructor(remedy: string, asksFor: (value: unknown) => boolean = Boolean) {
    this.remedy = remedy;
    this.asksFor = asksFor;
  }
}

/** A map whose keys the user chooses. */
export class MapOf {
  readonly values: Shape;

  constructor(values: Shape) {
    this.values = values;
  }
}

/** `true` is acted on as a whole: a plain value, or a Kubernetes type. A shape applies to each member of a list. */
export type Support = true | Refusal | MapOf | Shape;
export interface Shape {
  readonly [field: string]: Support;
}

function shape(actedOn: string, others: Shape = {}): Shape {
  return { ...Object.fromEntries(actedOn.split(/\s+/).map((field) => [field, true])), ...others };
}

const metrics = {
  prometheus: shape('name help when', {
    labels: shape('key value'),
    counter: shape('value'),
    gauge: shape('value realtime operation'),
    histogram: shape('value buckets'),
  }),
};
const artifactGC = shape('strategy serviceAccountName', { podMetadata: shape('labels annotations') });
const securedHdfs = new Refusal(
  'HDFS is reached through WebHDFS, as hdfsUser. Use an artifact plugin for a secured cluster.',
);

const basicAuth = shape('usernameSecret passwordSecret');
const location = shape('archiveLogs', {
  s3: shape(
    `endpoint bucket key region insecure addressingStyle roleARN useSDKCreds
    accessKeySecret secretKeySecret sessionTokenSecret caSecret`,
    {
      createBucketIfNotPresent: shape('objectLocking'),
      encryptionOptions: shape('enableEncryption kmsKeyId kmsEncryptionContext serverSideCustomerKeySecret'),
    },
  ),
  gcs: shape('bucket key serviceAccountKeySecret'),
  azure: shape('endpoint container blob accountKeySecret useSDKCreds'),
  artifactory: shape('url', basicAuth),
  git: shape(
    'repo revision branch singleBranch depth fetch disableSubmodules sshPrivateKeySecret insecureIgnoreHostKey insecureSkipTLS',
    basicAuth,
  ),
  http: shape('url saveStreamViaFile', {
    headers: shape('name value'),
    auth: {
      basicAuth,
      clientCert: shape('clientCertSecret clientKeySecret'),
      oauth2: shape('clientIDSecret clientSecretSecret tokenURLSecret scopes', { endpointParams: shape('key value') }),
    },
  }),
  raw: shape('data'),
  plugin: shape('name key configuration connectionTimeoutSeconds'),
  oss: shape('endpoint bucket key accessKeySecret secretKeySecret securityToken useSDKCreds createBucketIfNotPresent', {
    lifecycleRule: shape('markInfrequentAccessAfterDays markDeletionAfterDays'),
  }),
  hdfs: shape('addresses path hdfsUser force', {
    dataTransferProtection: securedHdfs,
    krbCCacheSecret: securedHdfs,
    krbConfigConfigMap: securedHdfs,
    krbKeytabSecret: securedHdfs,
    krbRealm: securedHdfs,
    krbServicePrincipalName: securedHdfs,
    krbUsername: securedHdfs,
  }),
});

const artifact = shape('name path mode recurseMode from fromExpression subPath optional globalName deleted', {
  ...location,
  archive: shape('zip none', { tar: shape('compressionLevel') }),
  artifactGC,
});
const values: Shape = {
  parameters: shape('name value default globalName enum description schema', {
    valueFrom: shape('path jsonPath jqFilter event parameter expression supplied configMapKeyRef secretKeyRef default'),
  }),
  artifacts: artifact,
};

const podSettings = shape(
  `affinity automountServiceAccountToken hostAliases nodeSelector podResources podSpecPatch resourceClaims
  schedulerName securityContext serviceAccountName tolerations volumes`,
  { executor: shape('serviceAccountName') },
);
const policies = shape('parallelism activeDeadlineSeconds', {
  retryStrategy: shape('limit retryPolicy expression', {
    backoff: shape('duration factor maxDuration cap'),
    affinity: shape('nodeAntiAffinity'),
  }),
  synchronization: {
    mutexes: shape('name namespace database'),
    semaphores: shape('configMapKeyRef namespace', { database: shape('key') }),
  },
  metrics,
});

const metadata = shape('labels annotations');
const container = shape(Object.keys(containerSchema.properties ?? {}).join(' '));
const call = shape('template', { templateRef: shape('name template clusterScope'), arguments: values });
const hooks = new MapOf(shape('expression', call));
/** An `inline` template is looked at by itself, as a TEMPLATE. */
const step = shape('name inline when withItems withParam onExit', {
  ...call,
  withSequence: shape('count start end format'),
  continueOn: shape('error failed'),
  hooks,
});

export const TEMPLATE = shape('name annotations daemon priorityClassName timeout pendingTimeout failFast plugin', {
  ...podSettings,
  ...policies,
  metadata,
  failureStrategy: shape('terminateRunningPods when'),
  inputs: values,
  outputs: shape('result exitCode', values),
  archiveLocation: location,
  memoize: shape('key maxAge', { cache: shape('configMap') }),
  container,
  script: shape('source', container),
  initContainers: shape('mirrorVolumeMounts', container),
  sidecars: shape('mirrorVolumeMounts', container),
  containerSet: shape('volumeMounts', {
    containers: shape('dependencies', container),
    retryStrategy: shape('retries duration'),
  }),
  data: { source: { artifactPaths: artifact }, transformation: shape('expression') },
  resource: shape('action manifest flags mergeStrategy setOwnerReference successCondition failureCondition', {
    manifestFrom: { artifact },
  }),
  http: shape('method url body timeoutSeconds successCondition insecureSkipVerify', {
    headers: shape('name value', { valueFrom: shape('secretKeyRef') }),
    bodyFrom: shape('bytes'),
  }),
  suspend: shape('duration'),
  steps: step,
  dag: shape('target failFast', { tasks: shape('dependencies depends', step) }),
});

export const WORKFLOW_SPEC = shape(
  `entrypoint onExit suspend shutdown priority podPriorityClassName podDisruptionBudget imagePullSecrets
  hostNetwork dnsPolicy dnsConfig volumeClaimTemplates archiveLogs`,
  {
    ...podSettings,
    ...policies,
    arguments: values,
    templates: TEMPLATE,
    templateDefaults: TEMPLATE,
    workflowTemplateRef: shape('name clusterScope'),
    workflowMetadata: { ...metadata, labelsFrom: new MapOf(shape('expression')) },
    hooks,
    podMetadata: metadata,
    executorPlugins: shape('metadata', { spec: { sidecar: shape('automountServiceAccountToken', { container }) } }),
    artifactRepositoryRef: shape('configMap key'),
    artifactGC: shape('forceFinalizerRemoval podSpecPatch', artifactGC),
    podGC: shape('strategy labelSelector deleteDelayDuration'),
    volumeClaimGC: shape('strategy'),
    ttlStrategy: shape('secondsAfterCompletion secondsAfterSuccess secondsAfterFailure'),
  },
);

export function reportUnsupported(value: unknown, fields: Shape | MapOf, place: Place): void {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) reportUnsupported(item, fields, place.at(index));
    return;
  }
  for (const [key, item] of isRecord(value) ? Object.entries(value) : []) {
    const support = fields instanceof MapOf ? fields.values : own(fields, key);
    if (support === true || support === undefined) continue;
    if (!(support instanceof Refusal)) reportUnsupported(item, support, place.at(key));
    else if (support.asksFor(item)) {
      place.report({
        kind: 'unsupported',
        path: [key],
        message: `Tiphys does not support ${key} yet. ${support.remedy}`,
      });
    }
  }
}
