import { both, flag, int32, list, map, marker, struct, text, uint64, type Infer } from './builder.ts';
import { keySelector } from './kubernetes.ts';

export const podMetadata = struct({ annotations: map(text), labels: map(text) });

const basicAuth = struct({ usernameSecret: keySelector, passwordSecret: keySelector });

const s3Bucket = struct({
  endpoint: text,
  bucket: text,
  region: text,
  insecure: flag,
  addressingStyle: text,
  accessKeySecret: keySelector,
  secretKeySecret: keySelector,
  sessionTokenSecret: keySelector,
  caSecret: keySelector,
  roleARN: text,
  useSDKCreds: flag,
  createBucketIfNotPresent: struct({ objectLocking: flag }),
  encryptionOptions: struct({
    enableEncryption: flag,
    kmsKeyId: text,
    kmsEncryptionContext: text,
    serverSideCustomerKeySecret: keySelector,
  }),
});
const gcsBucket = struct({ bucket: text, serviceAccountKeySecret: keySelector });
const azureContainer = struct({ endpoint: text, container: text, accountKeySecret: keySelector, useSDKCreds: flag });
const ossBucket = struct({
  endpoint: text,
  bucket: text,
  accessKeySecret: keySelector,
  secretKeySecret: keySelector,
  securityToken: text,
  useSDKCreds: flag,
  createBucketIfNotPresent: flag,
  lifecycleRule: struct({ markInfrequentAccessAfterDays: int32, markDeletionAfterDays: int32 }),
});
const hdfsCluster = struct({
  addresses: list(text),
  hdfsUser: text,
  force: flag,
  dataTransferProtection: text,
  krbCCacheSecret: keySelector,
  krbKeytabSecret: keySelector,
  krbConfigConfigMap: keySelector,
  krbUsername: text,
  krbRealm: text,
  krbServicePrincipalName: text,
});

const gitRepository = struct(
  {
    revision: text,
    branch: text,
    singleBranch: flag,
    depth: uint64,
    fetch: list(text),
    disableSubmodules: flag,
    sshPrivateKeySecret: keySelector,
    insecureIgnoreHostKey: flag,
    insecureSkipTLS: flag,
  },
  { repo: text },
);

const httpAuth = struct({
  basicAuth,
  clientCert: struct({ clientCertSecret: keySelector, clientKeySecret: keySelector }),
  oauth2: struct({
    clientIDSecret: keySelector,
    clientSecretSecret: keySelector,
    tokenURLSecret: keySelector,
    scopes: list(text),
    endpointParams: list(struct({ value: text }, { key: text })),
  }),
});

export const artifactLocation = struct({
  archiveLogs: flag,
  s3: both(s3Bucket, struct({ key: text })),
  gcs: both(gcsBucket, struct({ key: text })),
  azure: both(azureContainer, struct({ blob: text })),
  oss: both(ossBucket, struct({ key: text })),
  hdfs: both(hdfsCluster, struct({ path: text })),
  artifactory: both(basicAuth, struct({ url: text })),
  git: both(basicAuth, gitRepository),
  http: struct({
    url: text,
    headers: list(struct({ value: text }, { name: text })),
    auth: httpAuth,
    saveStreamViaFile: flag,
  }),
  raw: struct({ data: text }),
  plugin: struct({ name: text, configuration: text, connectionTimeoutSeconds: int32, key: text }),
});

export const artifactRepositorySchema = struct({
  archiveLogs: flag,
  s3: both(s3Bucket, struct({ keyFormat: text, keyPrefix: text })),
  gcs: both(gcsBucket, struct({ keyFormat: text })),
  azure: both(azureContainer, struct({ blobNameFormat: text })),
  oss: both(ossBucket, struct({ keyFormat: text })),
  hdfs: both(hdfsCluster, struct({ pathFormat: text })),
  artifactory: both(basicAuth, struct({ repoURL: text, keyFormat: text })),
  plugin: struct({ configuration: text, keyFormat: text }, { name: text }),
});

export const artifactGC = struct({ strategy: text, serviceAccountName: text, podMetadata });

export const artifact = both(
  artifactLocation,
  struct(
    {
      path: text,
      mode: int32,
      recurseMode: flag,
      from: text,
      fromExpression: text,
      subPath: text,
      optional: flag,
      globalName: text,
      archive: struct({ tar: struct({ compressionLevel: int32 }), zip: marker, none: marker }),
      artifactGC,
      deleted: flag,
    },
    { name: text },
  ),
);

export interface Artifact extends Infer<typeof artifact> {}
export interface ArtifactLocation extends Infer<typeof artifactLocation> {}
export interface ArtifactRepository extends Infer<typeof artifactRepositorySchema> {}
export interface Metadata extends Infer<typeof podMetadata> {}
