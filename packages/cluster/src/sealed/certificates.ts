import { mkdir } from 'node:fs/promises';
import { capture, program } from '@tiphys/scripts';
import { registryHosts } from './layout.ts';

export interface Identity {
  subject: string;
  names: string[];
}

/** Writes a new authority, and a certificate for the registry at `address` and for each identity. */
export async function createCertificates(
  folder: string,
  address: string,
  identities: Record<string, Identity> = {},
): Promise<void> {
  const registry = { subject: '/CN=registry', names: [`IP:${address}`, ...registryHosts.map((host) => `DNS:${host}`)] };
  await mkdir(folder, { recursive: true });
  const openssl = await program('kubernetes', 'openssl');
  const issue = (name: string, subject: string, options: string[]): Promise<string> => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-noenc', '-keyout', `${name}.key`];
    const certificate = ['-x509', '-days', '3650', '-subj', subject, '-out', `${name}.crt`];
    return capture(openssl, ['req', ...key, ...certificate, ...options], { cwd: folder });
  };

  await issue('ca', '/CN=Tiphys development cluster', ['-addext', 'keyUsage=critical,keyCertSign']);
  for (const [name, { subject, names }] of Object.entries({ registry, ...identities })) {
    const extensions = [
      'basicConstraints=CA:FALSE',
      'extendedKeyUsage=serverAuth,clientAuth',
      `subjectAltName=${names.join()}`,
    ];
    await issue(name, subject, [
      '-CA',
      'ca.crt',
      '-CAkey',
      'ca.key',
      ...extensions.flatMap((text) => ['-addext', text]),
    ]);
  }
}
