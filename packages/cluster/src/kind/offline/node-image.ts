import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Image, type LayerEntry, debianLayer, layerOf, packedLayer, skeletonLayer } from '@tiphys/images';
import { kubernetesVersion, tool } from '@tiphys/scripts';
import { asset } from '../../assets.ts';
import { containerdSettings, everyRegistryIs } from '../../sealed/settings.ts';
import { nodeImage } from '../config.ts';
import { iptablesLinks } from './control-plane-images.ts';
import { engineAddress } from './engine.ts';

const units = '/etc/systemd/system';

/** Taken from kind's own source. */
const kindFiles = [
  '/usr/local/bin/entrypoint',
  '/kind/bin/create-kubelet-cgroup-v2.sh',
  '/kind/bin/undo-mount-hacks.sh',
  '/etc/default/kubelet',
  `${units}/containerd.service`,
  `${units}/kubelet.service`,
  `${units}/kubelet.service.d/10-kubeadm.conf`,
  `${units}/kubelet.service.d/11-kind.conf`,
  `${units}/kubelet.slice`,
  `${units}/undo-mount-hacks.service`,
];

/** systemd's own targets want units that touch the kernel, the console and devices. These start only what a node needs. */
const targets = {
  'sysinit.target': 'systemd-journald.service',
  'basic.target': 'sysinit.target slices.target',
  'multi-user.target': 'basic.target undo-mount-hacks.service containerd.service kubelet.service',
};

/** A stand-in for kind's node image, under its name. The control plane's images are not in it, but in the registry. */
export async function offlineNodeImage(): Promise<Image> {
  const programs = async (name: 'kubernetes' | 'clients', commands: string[]): ReturnType<typeof packedLayer> =>
    packedLayer(await tool(name), ['--transform=s,^,usr/,', ...commands.map((command) => `bin/${command}`)]);
  return {
    name: nodeImage,
    layers: await Promise.all([
      skeletonLayer(),
      debianLayer('kind-node-root', undefined, ['usr/lib/systemd/system/*.wants', 'usr/lib/systemd/system-generators']),
      programs('kubernetes', ['kubelet', 'kubeadm']),
      programs('clients', ['kubectl']),
      filesOfKind().then(layerOf),
      ownFiles().then(layerOf),
    ]),
    entrypoint: ['/usr/local/bin/kind-node'],
    env: { container: 'docker' },
    stopSignal: 'SIGRTMIN+3',
  };
}

async function filesOfKind(): Promise<Record<string, LayerEntry>> {
  const folder = join(await tool('kind-source'), 'source/images/base/files');
  const entries: Record<string, LayerEntry> = {};
  for (const path of kindFiles) {
    // Raising a limit or lowering an OOM score needs a capability that the machine may lack.
    const content = (await readFile(join(folder, path), 'utf8')).replaceAll(/^(Limit\w+|OOMScoreAdjust)=.*$/gm, '');
    entries[path] = { content, mode: path.includes('/bin/') ? 0o755 : 0o644 };
  }
  return entries;
}

async function ownFiles(): Promise<Record<string, LayerEntry>> {
  const folders = { cniPlugins: '/usr/lib/cni', cni: '/etc/cni/net.d', registries: '/etc/containerd/certs.d' };
  const wants = Object.entries(targets).map(([target, wanted]): [string, LayerEntry] => [
    `${units}/${target}.d/node.conf`,
    { content: `[Unit]\nWants=${wanted}\n` },
  ]);
  return {
    '/usr/local/bin/kind-node': { content: await asset('kind-node.sh'), mode: 0o755 },
    '/usr/local/lib/kernel-settings.sh': { content: await asset('kernel-settings.sh') },
    '/etc/containerd/config.toml': { content: containerdSettings(folders) },
    [`${folders.registries}/_default/hosts.toml`]: { content: everyRegistryIs(engineAddress) },
    '/etc/kubernetes/manifests': { folder: true },
    '/etc/systemd/journald.conf': { content: '[Journal]\nReadKMsg=no\nAudit=\n' },
    '/kind/version': { content: `v${kubernetesVersion}` },
    ...Object.fromEntries(wants),
    [`${units}/default.target`]: { linkTo: '/lib/systemd/system/multi-user.target' },
    [`${units}/systemd-journald-audit.socket`]: { linkTo: '/dev/null' },
    '/usr/local/bin/containerd': { linkTo: '/usr/bin/containerd' },

    // What Debian would do when it installs the packages.
    '/usr/bin/awk': { linkTo: 'mawk' },
    '/usr/bin/which': { linkTo: 'which.debianutils' },
    ...iptablesLinks,
    '/usr/local/bin/update-alternatives': { linkTo: '/usr/bin/true' },
  };
}
