import { argon2, hash } from 'node:crypto';
import { promisify } from 'node:util';
import type { PutObjectRequest, ServerSideEncryptionByDefault } from '@aws-sdk/client-s3';
import type { Credentials } from '../secrets.ts';
import type { S3Location } from './s3-client.ts';

type CustomerKey = Pick<PutObjectRequest, 'SSECustomerAlgorithm' | 'SSECustomerKey' | 'SSECustomerKeyMD5'>;

export interface Encryption {
  /** For the request that creates an object. */
  onCreate?: Pick<PutObjectRequest, 'ServerSideEncryption' | 'SSEKMSKeyId' | 'SSEKMSEncryptionContext'>;
  /** For a bucket that we create. */
  bucketDefault?: ServerSideEncryptionByDefault;
  /** For every request that reads or writes the object's content. */
  customerKey?: (key: string) => Promise<CustomerKey>;
}

export async function encryptionOf(location: S3Location, credentials: Credentials): Promise<Encryption> {
  const { enableEncryption, kmsKeyId, kmsEncryptionContext, serverSideCustomerKeySecret } =
    location.encryptionOptions ?? {};
  if (!enableEncryption) return {};

  const password = await credentials.readExactly(serverSideCustomerKeySecret);
  if (password !== undefined) {
    if (kmsKeyId) throw new Error('kmsKeyId and serverSideCustomerKeySecret exclude each other. Give one.');
    if (location.insecure) throw new Error('serverSideCustomerKeySecret needs TLS. Remove insecure: true.');
    // One at a time, because each takes 64 MiB.
    let latest: Promise<CustomerKey> = Promise.resolve({});
    return { customerKey: (key) => (latest = latest.then(() => deriveKey(password, `${location.bucket}${key}`))) };
  }
  if (!kmsKeyId) return { onCreate: { ServerSideEncryption: 'AES256' }, bucketDefault: { SSEAlgorithm: 'AES256' } };
  return {
    onCreate: {
      ServerSideEncryption: 'aws:kms',
      SSEKMSKeyId: kmsKeyId,
      SSEKMSEncryptionContext: kmsEncryptionContext ? encodeContext(kmsEncryptionContext) : undefined,
    },
    bucketDefault: { SSEAlgorithm: 'aws:kms', KMSMasterKeyID: kmsKeyId },
  };
}

function encodeContext(json: string): string {
  try {
    return Buffer.from(JSON.stringify(JSON.parse(json))).toString('base64');
  } catch {
    throw new Error('kmsEncryptionContext is not JSON. Give an object such as {"team": "a"}.');
  }
}

/** The Secret is a password, and each object has its own key. These parameters are part of the stored format. */
async function deriveKey(password: string, salt: string): Promise<CustomerKey> {
  const parameters = { message: password, nonce: salt, passes: 1, memory: 64 * 1024, parallelism: 4, tagLength: 32 };
  const key = await promisify(argon2)('argon2id', parameters);
  return {
    SSECustomerAlgorithm: 'AES256',
    SSECustomerKey: key.toString('base64'),
    SSECustomerKeyMD5: hash('md5', key, 'base64'),
  };
}
