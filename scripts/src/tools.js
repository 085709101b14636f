import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from './places.js';

/**
 * @typedef {object} Tool
 * @property {string[]} [conda] Packages from conda-forge.
 * @property {string[]} [pip] Packages from PyPI, for the Python among `conda`.
 * @property {string[]} [go] Go programs, for the Go among `conda` to build.
 * @property {string[]} [npm] Programs from npm.
 * @property {string[]} [debian] Debian packages to run on this host, unpacked into the tool's `root`.
 * @property {Record<string, string>} [programs] Their programs: command name and path in the package.
 * @property {string[]} [debianRoot] Debian packages with all their dependencies, as the `root` of an image.
 * @property {boolean} [forTests] `npm test` and `npm run bench` fetch it and put its programs on the PATH.
 */

const { packageManager } = JSON.parse(readFileSync(join(repositoryRoot, 'package.json'), 'utf8'));
const kubernetes = '1.34.3';

/**
 * Every program that the project fetches. Each goes into a cache folder of its own when it is first needed.
 * @satisfies {Record<string, Tool>}
 */
export const tools = {
  node: { conda: ['nodejs=24'] },
  pnpm: { npm: [packageManager] },
  // The C compiler for the launcher: it brings musl, and builds for both architectures.
  ziglang: { conda: ['python=3.13', 'pip'], pip: ['ziglang==0.17.1'], forTests: true },
  clients: { conda: [`kubernetes-client=${kubernetes}`, 'argo-cli=4.0.4'], forTests: true },
  hera: { conda: ['python=3.13', 'pip'], pip: ['hera==7.1.0'], forTests: true },
  metaflow: { conda: ['python=3.13', 'pip'], pip: ['metaflow==2.19.41', 'kubernetes==37.0.3'], forTests: true },
  seaweedfs: { conda: ['seaweedfs=4.18'], forTests: true },
  postgresql: { conda: ['postgresql=18'], forTests: true },
  mariadb: { debian: ['mariadb-server-core'], programs: { mariadbd: 'usr/sbin/mariadbd' }, forTests: true },
  azurite: { npm: ['azurite@3.37.0'], forTests: true },
  openssl: { conda: ['openssl=3'], forTests: true },

  // For the web UI's tests, on a machine that has no `chromium` on its PATH.
  chromium: {
    debian: ['chromium-headless-shell', 'fonts-inter', 'fonts-dejavu-core'],
    programs: { chromium: 'usr/lib/chromium/chromium-headless-shell' },
  },

  kind: { conda: ['go-nocgo'], go: ['sigs.k8s.io/kind@v0.31.0'], forTests: true },
  actionlint: { conda: ['actionlint'], forTests: true },
  helm: { conda: ['kubernetes-helm=4.2'], forTests: true },

  // The native cluster.
  kubernetes: {
    conda: [`kubernetes-server=${kubernetes}`, `kubernetes-node=${kubernetes}`, 'etcd=3.4', 'coredns=1.8', 'openssl=3'],
  },
  'container-runtime': {
    debian: ['containerd', 'runc', 'containernetworking-plugins', 'docker-registry', 'iproute2', 'iptables'],
  },

  // The contents of its images.
  'busybox-root': { debianRoot: ['busybox-static'] },
  'libc-root': { debianRoot: ['libc6'] },
  'git-root': { debianRoot: ['git', 'openssh-client', 'dash'] },
  'bash-root': { debianRoot: ['bash'] },
  'python-root': { debianRoot: ['python3', 'python-is-python3'] },
};
