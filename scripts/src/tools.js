import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from './places.js';

/**
 * @typedef {import('./sources/debian.js').DebianPackages} DebianPackages
 * @typedef {object} Tool
 * @property {string[]} [conda] Packages from conda-forge.
 * @property {string[]} [pip] Packages from PyPI, for the Python among `conda`.
 * @property {string[]} [npm] Programs from npm.
 * @property {string} [goModule] The source of a Go module, in the tool's `source`.
 * @property {DebianPackages[]} [debian] Packages to run on this host, which must be Linux, in the tool's `root`.
 * @property {Record<string, string>} [programs] Their programs: command name and path in the package.
 * @property {DebianPackages[]} [debianRoot] Packages for an image, in the tool's `root`. Any host can fetch these.
 */

const { packageManager } = JSON.parse(readFileSync(join(repositoryRoot, 'package.json'), 'utf8'));
export const kubernetesVersion = '1.34.3';
const kindVersion = '0.31.0';

/** @type {(release: string) => (packages: string[], without?: DebianPackages['without']) => DebianPackages} */
const from = (release) => (packages, without) => ({ release, packages, without });
const debian12 = from('bookworm');
const debian13 = from('trixie');
const debian14 = from('forky');

// Debian 12's ctr has a gRPC library from before grpc-go 1.49. There, a stream that opens while the connection's window
// grows can end in "unexpected EOF", and a push opens one for each megabyte. Debian 13's needs only glibc 2.34.
const containerd = debian13(['containerd'], 'dependencies');

/**
 * Every program that the project fetches. Each goes into a cache folder of its own when it is first needed.
 * @satisfies {Record<string, Tool>}
 */
export const tools = {
  node: { conda: ['nodejs=24'] },
  pnpm: { npm: [packageManager] },
  // GNU tar and bsdtar. A Mac has only the second, and Linux only the first.
  archivers: { conda: ['tar', 'libarchive'] },
  clients: { conda: [`kubernetes-client=${kubernetesVersion}`, 'argo-cli=4.0.4'] },
  helm: { conda: ['kubernetes-helm=4.2'] },
  // 0.21.6 hangs when it saves an image of five layers.
  crane: { conda: ['crane=0.20'] },
  kind: { conda: [`kubernetes-kind=${kindVersion}`] },
  // Confines the steps of a local run.
  bubblewrap: { conda: ['bubblewrap=0.11'] },

  // The launcher: clang and lld for both architectures, and a C library that is compiled already.
  ziglang: { conda: ['python=3.13', 'pip'], pip: ['ziglang==0.17.1'] },
  'musl-root': { debianRoot: [debian12(['musl-dev', 'libgcc-12-dev'], 'dependencies')] },

  // The images of Tiphys. Debian 14 is the first with Node 24.
  'node-root': {
    debianRoot: [debian14(['nodejs', 'ca-certificates', 'base-files'], ['awk', 'node-corepack'])],
  },
  'git-root': {
    debianRoot: [debian14(['git', 'openssh-client', 'libnss-wrapper', 'dash'], ['perl', 'liberror-perl', 'git-man'])],
  },

  // Stand-ins for public images.
  'busybox-root': { debianRoot: [debian12(['busybox-static'])] },
  'libc-root': { debianRoot: [debian12(['libc6'])] },
  'bash-root': { debianRoot: [debian12(['bash'])] },
  'python-root': { debianRoot: [debian12(['python3', 'python-is-python3'])] },

  // The clusters that pull nothing.
  kubernetes: {
    conda: [
      `kubernetes-server=${kubernetesVersion}`,
      `kubernetes-node=${kubernetesVersion}`,
      'etcd=3.4',
      'coredns=1.8',
      'openssl=3',
    ],
  },
  'container-runtime': {
    debian: [containerd, debian12(['runc', 'containernetworking-plugins', 'docker-registry', 'iproute2', 'iptables'])],
  },
  // Debian 12's Docker asks for every capability in a privileged container, and fails where the host lacks one.
  'docker-engine': { debian: [debian13(['docker.io', 'docker-cli', 'tini'], 'dependencies')] },
  'kind-source': { goModule: `sigs.k8s.io/kind@v${kindVersion}` },
  'kind-node-root': {
    debianRoot: [
      containerd,
      debian12(['systemd', 'runc', 'containernetworking-plugins', 'conntrack', 'iproute2', 'iptables', 'procps']),
      debian12([
        'base-files',
        'bash',
        'coreutils',
        'dash',
        'findutils',
        'grep',
        'hostname',
        'libc-bin',
        'mawk',
        'sed',
        'tar',
        'util-linux',
      ]),
    ],
  },
  'iptables-root': { debianRoot: [debian12(['iptables', 'conntrack'])] },
  'etcd-root': { debianRoot: [debian13(['etcd-server', 'etcd-client'], 'dependencies')] },

  // For tests alone.
  actionlint: { conda: ['actionlint'] },
  azurite: { npm: ['azurite@3.37.0'] },
  firefox: { conda: ['firefox=157', 'gtk3', 'alsa-lib', 'dbus', 'fonts-conda-forge'] },
  hera: { conda: ['python=3.13', 'pip'], pip: ['hera==7.1.0'] },
  metaflow: { conda: ['python=3.13', 'pip'], pip: ['metaflow==2.19.41', 'kubernetes==37.0.3'] },
  mysql: { conda: ['mysql-server=9'] },
  mysql8: { conda: ['mysql-server=8.4'] },
  neovim: { conda: ['nvim=0.12'] },
  openssh: { conda: ['openssh=10', ...(process.platform === 'linux' ? ['nss_wrapper'] : [])] },
  openssl: { conda: ['openssl=3'] },
  postgresql: { conda: ['postgresql=18'] },
  seaweedfs: { conda: ['seaweedfs=4.18'] },
  syft: { conda: ['syft=1'] },
  mariadb: { debian: [debian12(['mariadb-server-core'])], programs: { mariadbd: 'usr/sbin/mariadbd' } },
  pgbouncer: {
    debian: [debian12(['pgbouncer'], ['postgresql-common'])],
    programs: { pgbouncer: 'usr/sbin/pgbouncer' },
  },
  chromium: {
    debian: [debian12(['chromium-headless-shell', 'fonts-inter', 'fonts-dejavu-core'])],
    programs: { chromium: 'usr/lib/chromium/chromium-headless-shell' },
  },
  qemu: { debian: [debian13(['qemu-user'], 'dependencies')] },
};
