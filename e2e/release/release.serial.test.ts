import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readYaml, tiphysVersion as version } from '@tiphys/core';
import { apps } from '@tiphys/images';
import { capture, freePort, hostArchitecture, program as fetched, tool } from '@tiphys/scripts';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { helm, ofInstance, restrictedSandbox, serverOf } from '../install/support.ts';
import { cluster, eventually, kubectlIn, phasesOf, program, systemNamespace } from '../support/index.ts';
import { asUser } from './npm.ts';
import { expectToWorkOffline } from './offline.ts';

// Serial, since a release rebuilds the bundles that other suites read.

const folder = await mkdtemp(join(tmpdir(), 'tiphys-release-'));
const dist = join(folder, 'dist');
const file = (name, extension) => join(dist, `tiphys-${name}-${version}.${extension}`);
const crane = program(await fetched('crane'));
let registry;
let repository;

beforeAll(async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const settings = {
    version: '0.1',
    storage: { filesystem: { rootdirectory: join(folder, 'registry') } },
    http: { addr: address },
  };
  await writeFile(join(folder, 'registry.json'), JSON.stringify(settings));
  const server = join(await tool('container-runtime'), 'root/usr/bin/docker-registry');
  registry = program(server).start(['serve', join(folder, 'registry.json')], { timeoutMs: 1_800_000 });
  await eventually(() => fetch(`http://${address}/v2/`));
  repository = `${address}/tiphys`;
  await asUser('npm')(['run', 'release', '--', '--push', repository, '--output', dist], { timeoutMs: 800_000 });
}, 900_000);

afterAll(async () => {
  registry?.process.kill();
  await rm(folder, { recursive: true, force: true });
});

test('the checksums cover every file', async () => {
  const checked = await capture('sha256sum', ['--check', 'SHA256SUMS'], { cwd: dist });
  expect(checked.trim().split('\n')).toEqual(
    readdirSync(dist)
      .filter((name) => name !== 'SHA256SUMS')
      .map((name) => `${name}: OK`),
  );
  expect(readdirSync(dist)).toHaveLength(12);
});

test("the SBOM is one that syft reads, and has Debian's packages and the bundled libraries", async () => {
  const syft = program(await fetched('syft'), [], { SYFT_CHECK_FOR_APP_UPDATE: 'false' });
  const { artifacts } = JSON.parse(await syft(['convert', file('sbom', 'cdx.json'), '--output=syft-json']));
  expect(artifacts.map(({ type, name }) => `${type} ${name}`)).toEqual(
    expect.arrayContaining(['deb nodejs', 'deb git', 'deb musl-dev', 'npm fastify', 'npm react', 'npm commander']),
  );
});

test.for(apps)(
  'the published %s is whole for both architectures, and starts under emulation of the other',
  async (app) => {
    const image = `${repository}/${app}:${version}`;
    await crane(['validate', '--remote', image]);
    const { manifests } = JSON.parse(await crane(['manifest', image]));
    expect(manifests.map(({ platform }) => platform.architecture)).toEqual(['amd64', 'arm64']);

    const [other, processor] = hostArchitecture === 'amd64' ? ['arm64', 'aarch64'] : ['amd64', 'x86_64'];
    const root = join(folder, app);
    await mkdir(root);
    await crane(['export', `--platform=linux/${other}`, image, `${root}.tar`]);
    await capture('tar', ['-xf', `${root}.tar`, '-C', root]);
    expect(readFileSync(join(root, `usr/share/doc/tiphys/${app}-NOTICES.txt`), 'utf8')).toMatch(
      /^\S+ \d\S+ \(MIT\)\n\n[^=]*Copyright/m,
    );
    expect(existsSync(join(root, 'usr/share/doc/nodejs/copyright'))).toBe(true);

    // -L looks for every absolute path in the image first.
    const qemu = program(join(await tool('qemu'), `root/usr/bin/qemu-${processor}`), ['-L', root], {
      NODE_EXTRA_CA_CERTS: undefined,
    });
    expect(await qemu([join(root, 'usr/bin/node'), join(root, 'app/main.mjs'), '--version'])).toBe(`${version}\n`);
    const others = {
      executor: ['usr/bin/git', 'usage: git'],
      controller: [`launcher/launcher-${other}`, 'usage: launcher'],
    };
    for (const [path, usage] of others[app] ? [others[app]] : []) {
      await chmod(join(root, path), 0o755);
      const { stdout, stderr } = await qemu.attempt([join(root, path)]);
      expect(stdout + stderr).toContain(usage);
    }
  },
);

test('the chart installs the published images with no value given for them, and its check passes', async () => {
  // The nodes cannot reach the host's loopback, so they are given what the registry serves.
  for (const app of apps) {
    await crane([
      'pull',
      `--platform=linux/${hostArchitecture}`,
      `${repository}/${app}:${version}`,
      join(folder, 'pulled.tar'),
    ]);
    await cluster.loadArchive(join(folder, 'pulled.tar'));
  }
  await using home = await restrictedSandbox('release');
  const values = {
    namespaced: true,
    installCRDs: false,
    config: { instanceID: home.name },
    workflows: { namespaces: [home.name] },
  };
  const release = ['tiphys', `--namespace=${home.name}`, '--wait', '--timeout=200s'];
  await helm(['install', ...release, file('chart', 'tgz'), '--values=-'], { input: JSON.stringify(values) });
  const checked = await home.run(ofInstance(home.name, readYaml(readFileSync(file('check', 'yaml'), 'utf8'))));
  expect(phasesOf(checked)).toEqual({ WF: 'Succeeded', executor: 'Succeeded', agent: 'Succeeded' });
  expect((await home.podOf(checked, 'executor')).spec.containers.map(({ image }) => image)).toContain(
    `${repository}/executor:${version}`,
  );
  using server = await serverOf(home);
  expect((await server.call('GET /')).text).toContain('<script');
  await helm(['uninstall', ...release]);
});

test.for(['install', 'namespace-install', 'crds'])(
  'Kubernetes takes the manifest %s, which names the published images',
  async (name) => {
    const images =
      readFileSync(file(name, 'yaml'), 'utf8').match(/\S*tiphys\/(controller|executor|agent|server)\S*/g) ?? [];
    expect(new Set(images)).toEqual(
      new Set(name === 'crds' ? [] : apps.map((app) => `${repository}/${app}:${version}`)),
    );
    const apply = ['apply', '--server-side', '--force-conflicts', '--dry-run=server', '--filename', file(name, 'yaml')];
    expect(await kubectlIn(systemNamespace)(apply)).toContain('serverside-applied');
  },
);

test('an archive loads into a cluster as it is, and so does one that lacks a platform, as Docker saves them', async () => {
  await cluster.loadArchive(file('agent', 'oci.tar'));

  const layout = join(folder, 'layout');
  await mkdir(layout);
  await capture('tar', ['-xf', file('agent', 'oci.tar'), '-C', layout]);
  const blob = ({ digest }) => join(layout, 'blobs', digest.replace(':', '/'));
  const [index] = JSON.parse(readFileSync(join(layout, 'index.json'), 'utf8')).manifests;
  const other = JSON.parse(readFileSync(blob(index), 'utf8')).manifests.find(
    ({ platform }) => platform.architecture !== hostArchitecture,
  );
  await rm(blob(other));
  await capture('tar', ['-cf', `${layout}.tar`, '-C', layout, ...readdirSync(layout)]);
  await expect(cluster.loadArchive(`${layout}.tar`)).resolves.toBeUndefined();
});

test("the CLI's tarball holds no source, works offline, and starts a cluster of its own", async ({
  onTestFinished,
}) => {
  const listed = await capture('tar', ['-tzf', file('cli', 'tgz')]);
  expect(listed.split('\n').filter((path) => /node_modules|\.tsx?$/.test(path))).toEqual([]);
  const prefix = join(folder, 'global');
  await asUser('npm')(['install', '--global', '--offline', '--prefix', prefix, file('cli', 'tgz')]);
  await expectToWorkOffline(join(prefix, 'bin/tiphys'), folder);

  const env = {
    TIPHYS_CLUSTER: 'release-test',
    TIPHYS_PROVIDER: cluster.isSealed ? 'native' : 'kind',
    TIPHYS_NODES: undefined,
  };
  const installed = asUser(join(prefix, 'bin/tiphys'), env);
  onTestFinished(() => installed(['down']));
  await installed(['up'], { timeoutMs: 400_000 });
  // KUBECONFIG names the suite's cluster.
  expect(await installed.attempt(['run', 'examples/dag.yaml'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Add --dev'),
  });
  expect(await installed.attempt(['run', 'examples/dag.yaml', '--dev'])).toMatchObject({
    code: 0,
    stderr: 'Using the development cluster release-test\n',
  });
});
