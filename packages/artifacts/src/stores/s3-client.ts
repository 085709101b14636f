import { S3Client, type S3ClientConfig } from '@aws-sdk/client-s3';
import type { ArtifactLocation } from '@tiphys/core';
import { requireOwnIdentity } from '../guard.ts';
import type { DriverContext } from '../store.ts';
import { createAgents } from './agents.ts';

export type S3Location = NonNullable<ArtifactLocation['s3']>;
type Addressing = Pick<S3ClientConfig, 'endpoint' | 'forcePathStyle' | 'tls'> & { region: string };

export async function createS3Client(location: S3Location, context: DriverContext): Promise<S3Client> {
  const addressing = addressingOf(location, process.env.AWS_REGION);
  return new S3Client({
    ...addressing,
    credentials: await identityOf(location, addressing.region, context),
    requestHandler: createAgents({ ca: await context.credentials.read(location.caSecret) }),
    followRegionRedirects: true,
    // Patience retries, for every store alike.
    maxAttempts: 1,
    // Many S3-compatible servers refuse the newer checksums. Uploads carry a Content-MD5 instead.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
  });
}

export function addressingOf(location: S3Location, defaultRegion?: string): Addressing {
  const { endpoint = '', insecure, addressingStyle } = location;
  if (addressingStyle && addressingStyle !== 'path' && addressingStyle !== 'virtual-hosted') {
    throw new Error(`addressingStyle is "${addressingStyle}". Give "path" or "virtual-hosted", or leave it out.`);
  }
  const url = URL.parse(endpoint.includes('://') ? endpoint : `${insecure ? 'http' : 'https'}://${endpoint}`);
  if (!url) throw new Error('the endpoint is not a host name. Give one such as "s3.amazonaws.com" or "minio:9000".');

  const regionInHost = /[.-]([a-z]{2}(?:-gov)?-[a-z]{4,9}-\d)\.(?:vpce\.)?amazonaws\.com(?:\.cn)?$/.exec(url.hostname);
  const region = location.region || regionInHost?.[1] || defaultRegion || 'us-east-1';
  // Left to itself, the SDK finds the bucket's own region and host.
  if (url.host === 's3.amazonaws.com') {
    return { region, forcePathStyle: addressingStyle === 'path', tls: url.protocol === 'https:' };
  }
  const prefersHosts = /\.(?:amazonaws\.com(?:\.cn)?|aliyuncs\.com)$/.test(url.hostname);
  return { region, endpoint: url.href, forcePathStyle: addressingStyle ? addressingStyle === 'path' : !prefersHosts };
}

/** Undefined leaves it to the SDK's chain: the environment, web identity, the pod's or the node's role. */
async function identityOf(
  location: S3Location,
  region: string,
  context: DriverContext,
): Promise<S3ClientConfig['credentials']> {
  const { credentials } = context;
  const accessKeyId = await credentials.read(location.accessKeySecret);
  const secretAccessKey = await credentials.read(location.secretKeySecret);
  const sessionToken = await credentials.read(location.sessionTokenSecret);
  const keys = accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined;
  if (!keys && !location.useSDKCreds && (accessKeyId ?? secretAccessKey) !== undefined) {
    throw new Error('accessKeySecret and secretKeySecret must both have a value. Give both, or set useSDKCreds.');
  }
  if (!keys) requireOwnIdentity(context);
  if (!location.roleARN) return keys;

  const { fromTemporaryCredentials } = await import('./s3-role.ts');
  return fromTemporaryCredentials({
    masterCredentials: keys,
    params: { RoleArn: location.roleARN, RoleSessionName: 'tiphys' },
    clientConfig: { region, requestHandler: createAgents() },
  });
}
