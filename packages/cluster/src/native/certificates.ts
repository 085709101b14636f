import { generateKeyPairSync } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { capture, program } from '@tiphys/scripts';
import { apiServiceAddress, nodeAddress, nodeName, registryHosts } from './layout.ts';

const apiServerHosts = [
  'kubernetes',
  'kubernetes.default',
  'kubernetes.default.svc',
  'kubernetes.default.svc.cluster.local',
];

const identities = {
  admin: { subject: '/O=system:masters/CN=admin', names: ['DNS:admin'] },
  kubelet: { subject: `/O=system:nodes/CN=system:node:${nodeName}`, names: [`IP:${nodeAddress}`] },
  apiserver: {
    subject: '/CN=kube-apiserver',
    names: [
      'IP:127.0.0.1',
      `IP:${nodeAddress}`,
      `IP:${apiServiceAddress}`,
      ...apiServerHosts.map((host) => `DNS:${host}`),
    ],
  },
  registry: { subject: '/CN=registry', names: [`IP:${nodeAddress}`, ...registryHosts.map((host) => `DNS:${host}`)] },
};

/** Writes a new authority, a certificate for each identity, and the key that signs service-account tokens. */
export async function createCertificates(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const openssl = await program('kubernetes', 'openssl');
  const issue = (name: string, subject: string, options: string[]): Promise<string> => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-noenc', '-keyout', `${name}.key`];
    const certificate = ['-x509', '-days', '3650', '-subj', subject, '-out', `${name}.crt`];
    return capture(openssl, ['req', ...key, ...certificate, ...options], { cwd: folder });
  };

  await issue('ca', '/CN=Tiphys development cluster', ['-addext', 'keyUsage=critical,keyCertSign']);
  for (const [name, { subject, names }] of Object.entries(identities)) {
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
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  await writeFile(join(folder, 'tokens.key'), privateKey.export({ type: 'sec1', format: 'pem' }), { mode: 0o600 });
}

/** A self-contained kubeconfig for one of the identities in `folder`. */
export async function kubeconfigFor(folder: string, identity: 'admin' | 'kubelet', server: string): Promise<string> {
  const data = (file: string): Promise<string> => readFile(join(folder, file), 'base64');
  return `apiVersion: v1
kind: Config
current-context: tiphys
contexts:
  - name: tiphys
    context: { cluster: tiphys, user: ${identity}, namespace: default }
clusters:
  - name: tiphys
    cluster:
      server: ${server}
      certificate-authority-data: ${await data('ca.crt')}
users:
  - name: ${identity}
    user:
      client-certificate-data: ${await data(`${identity}.crt`)}
      client-key-data: ${await data(`${identity}.key`)}
`;
}
