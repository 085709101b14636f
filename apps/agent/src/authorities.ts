import { X509Certificate } from 'node:crypto';
import { glob, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { messageOf } from '@tiphys/core';
import type { Logger } from '@tiphys/kube';

const pem = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Has this process trust the certificates in a folder too. One that cannot be read is logged and left out. */
export async function trustAuthorities(folder: string, logger: Logger): Promise<void> {
  const added: string[] = [];
  for await (const name of glob('*', { cwd: folder })) {
    for (const certificate of (await readFile(join(folder, name), 'utf8')).match(pem) ?? []) {
      try {
        added.push(new X509Certificate(certificate).toString());
      } catch (error) {
        logger.warn({ key: name, cause: messageOf(error) }, 'A certificate authority cannot be read');
      }
    }
  }
  if (added.length > 0) setDefaultCACertificates([...getCACertificates(), ...added]);
}
