import { generateKeyPairSync } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createCertificates } from '../sealed/certificates.ts';
import { apiServiceAddress, nodeAddress, nodeName } from './layout.ts';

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
};

/** Writes the certificates of the components, and the key that signs service-account tokens. */
export async function createCredentials(folder: string): Promise<void> {
  await createCertificates(folder, nodeAddress, identities);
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
