import { messageOf } from '@tiphys/core';
import { resources, type ObjectRef } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';
import { generate } from 'selfsigned';

/** Both as PEM. */
export interface Certificate {
  cert: string | Buffer;
  key: string | Buffer;
}

/** Good for a year, and for encryption only: clients must skip verification. */
export async function selfSignedCertificate(): Promise<Certificate> {
  const pems = await generate([{ name: 'commonName', value: 'localhost' }], { keyType: 'ec', algorithm: 'sha256' });
  return { cert: pems.cert, key: pems.private };
}

export async function certificateIn(client: LibraryClient, secret: ObjectRef): Promise<Certificate> {
  try {
    const { data: { 'tls.crt': cert, 'tls.key': key } = {} } = await client.get(resources.secrets, secret);
    if (!cert || !key) throw new Error('it must have the keys tls.crt and tls.key');
    return { cert: Buffer.from(cert, 'base64'), key: Buffer.from(key, 'base64') };
  } catch (cause) {
    throw new Error(`Cannot read the TLS certificate in Secret ${secret.name}: ${messageOf(cause)}`, { cause });
  }
}
