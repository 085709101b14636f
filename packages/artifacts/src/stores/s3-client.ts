import { S3Client, type S3ClientConfig } from '@aws-sdk/client-s3';
import type { ArtifactLocation } from '@tiphys/core';
import { fieldOf } from '../errors.ts';
import { requireOwnIdentity } from '../guard.ts';
import type { DriverContext } from '../store.ts';
import { createAgents } from '@tiphys/net/agents';

export type S3Location = NonNullable<ArtifactLocation['s3']>;
type Addressing = Pick<S3ClientConfig, 'forcePathStyle' | 'tls'> & { region: string; endpoint?: string };

/** A client that moves to the bucket's region once the store has named that. */
export class S3Connection {
  readonly #clientIn: (region?: string) => S3Client;
  #client: S3Client;

  private constructor(clientIn: (region?: string) => S3Client) {
    this.#clientIn = clientIn;
    this.#client = clientIn();
  }

  static async open(location: S3Location, context: DriverContext): Promise<S3Connection> {
    const addressing = addressingOf(location, process.env.AWS_REGION);
    const config: S3ClientConfig = {
      credentials: await identityOf(location, addressing.region, context),
      requestHandler: createAgents({ ca: await context.credentials.read(location.caSecret) }),
      // `RetryPolicy` retries, for every store alike.
      maxAttempts: 1,
      // Many S3-compatible servers refuse the newer checksums. Uploads carry a Content-MD5 instead.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
    };
    return new S3Connection(
      (region) => new S3Client({ ...config, ...(region ? movedTo(region, addressing) : addressing) }),
    );
  }

  async use<T>(send: (client: S3Client) => Promise<T>): Promise<T> {
    const client = this.#client;
    try {
      return await send(client);
    } catch (error) {
      const region = regionIn(error);
      if (!region || region === (await client.config.region())) throw error;
      this.#client = this.#clientIn(region);
      return send(this.#client);
    }
  }
}

/** AWS names the region in a header, and MinIO, Garage and others in the error. It becomes part of a host name. */
function regionIn(error: unknown): string | undefined {
  const region =
    fieldOf(fieldOf(fieldOf(error, '$response'), 'headers'), 'x-amz-bucket-region') ?? fieldOf(error, 'Region');
  return typeof region === 'string' && /^[\w-]+$/.test(region) ? region : undefined;
}

/** Each of AWS's public endpoints serves one region. */
export function movedTo(region: string, addressing: Addressing): Addressing {
  const { endpoint } = addressing;
  const publicHost = /(?<=\/\/s3(?:-fips)?(?:\.dualstack)?)[.-][a-z\d-]+(?=\.amazonaws\.com)/;
  return { ...addressing, region, ...(endpoint && { endpoint: endpoint.replace(publicHost, `.${region}`) }) };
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
  // Left to itself, the SDK finds the region's host.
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
