import { join } from 'node:path';
import {
  type Blob,
  type Image,
  type LayerEntry,
  busyboxLayer,
  debianLayer,
  layerOf,
  packedLayer,
  skeletonLayer,
} from '@tiphys/images';
import { capture, kubernetesVersion, tool } from '@tiphys/scripts';
import { corefile } from '../../sealed/settings.ts';
import { engineAddress } from './engine.ts';

/** The engine uses the legacy tables, so the nodes must too. */
export const iptablesLinks: Record<string, LayerEntry> = Object.fromEntries(
  ['iptables', 'ip6tables']
    .flatMap((name) => [name, `${name}-save`, `${name}-restore`])
    .map((name) => [`/usr/sbin/${name}`, { linkTo: 'xtables-legacy-multi' }]),
);

/** kubeadm writes the flags of etcd 3.6, and Debian has 3.5. The data need not survive a crash of the machine. */
const etcdCommand = `#!/bin/sh
for flag; do
  shift
  case $flag in
    --feature-gates=*) ;;
    --watch-progress-*) set -- "$@" "--experimental-\${flag#--}" ;;
    *) set -- "$@" "$flag" ;;
  esac
done
exec /usr/bin/etcd --unsafe-no-fsync "$@"
`;

/** Stand-ins for the images that kubeadm pulls, under the names that it gives them. */
export async function controlPlaneImages(): Promise<Image[]> {
  const kubernetes = await tool('kubernetes');
  const list = ['config', 'images', 'list', `--kubernetes-version=v${kubernetesVersion}`];
  const names = (await capture(join(kubernetes, 'bin/kubeadm'), list)).split('\n');
  const nameOf = (command: string): string => names.find((name) => name.includes(`/${command}:`)) ?? command;
  const programLayer = (command: string): Promise<Blob> =>
    packedLayer(kubernetes, ['--transform=s,^,usr/local/,', `bin/${command}`]);
  const image = async (command: string, layers: Promise<Blob>[], rest?: Partial<Image>): Promise<Image> => ({
    name: nameOf(command),
    layers: await Promise.all([skeletonLayer(), ...layers]),
    env: { GOGC: '300' },
    ...rest,
  });

  // CoreDNS 1.8 does not understand kubeadm's Corefile, and there is nobody for it to forward to.
  const dns = corefile(engineAddress, { forCluster: 'health\n  ready' });
  return Promise.all([
    ...['kube-apiserver', 'kube-controller-manager', 'kube-scheduler'].map((name) =>
      image(name, [debianLayer('libc-root'), programLayer(name)]),
    ),
    image('kube-proxy', [debianLayer('iptables-root'), layerOf(iptablesLinks), programLayer('kube-proxy')]),
    image('etcd', [
      busyboxLayer(),
      debianLayer('libc-root'),
      debianLayer('etcd-root'),
      layerOf({ '/usr/local/bin/etcd': { content: etcdCommand, mode: 0o755 } }),
    ]),
    image('coredns', [busyboxLayer(), programLayer('coredns'), layerOf({ '/Corefile': { content: dns } })], {
      entrypoint: ['sh', '-c', 'exec coredns -conf /Corefile', 'coredns'],
    }),
  ]);
}
