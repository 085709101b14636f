import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { program } from '@tiphys/scripts';
import { afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { chooseCluster } from '../choose.ts';
import { startOrCleanUp } from '../lifecycle.ts';
import { KindCluster } from './kind-cluster.ts';
import { causesIn } from './kind.ts';

// The e2e suite runs the real engine. This one answers kind's questions, has the containers in `nodes`, and runs none.
const recordingDocker = `#!/bin/sh
folder=$(dirname "$0")
echo "$*" >>"$folder/calls"
[ ! -e "$folder/stopped" ] || { echo "Cannot connect to the Docker daemon" >&2; exit 1; }
case "$*" in
  -v) echo "Docker version 28.2.2, build e6534b4" ;;
  info*) echo '{"CgroupVersion":"2","CgroupDriver":"systemd","MemoryLimit":true,"PidsLimit":true,"CPUShares":true}' ;;
  ps*--filter=volume=*) ;;
  ps*) cat "$folder/nodes" ;;
  run*) echo "docker: no engine here" >&2; exit 125 ;;
esac
`;

beforeAll(() => program('kind'), 600_000);
afterEach(() => vi.unstubAllEnvs());

function withEngine(files = {}) {
  const engine = mkdtempSync(join(tmpdir(), 'tiphys-docker-'));
  for (const [name, content] of Object.entries({ docker: recordingDocker, nodes: '', ...files })) {
    writeFileSync(join(engine, name), content, { mode: 0o755 });
  }
  vi.stubEnv('PATH', engine + delimiter + process.env.PATH);
  const cluster = new KindCluster(`kind-test-${process.pid}`);
  onTestFinished(() =>
    [engine, `${cluster.folder}.logs`].forEach((path) => rmSync(path, { recursive: true, force: true })),
  );
  const calls = (verb) =>
    readFileSync(join(engine, 'calls'), 'utf8')
      .split('\n')
      .filter((call) => call.startsWith(`${verb} `));
  return { cluster, calls, engine };
}

test('the real kind accepts the config, and asks for loopback ports that are free', async () => {
  const { cluster, calls } = withEngine();
  // As a first cluster would. If one really has the port, so much the better.
  const taken = createServer().listen(2746, '127.0.0.1');
  await once(taken, 'listening').catch(() => {});
  onTestFinished(() => void taken.close());
  await expect(startOrCleanUp(cluster)).rejects.toThrow('no engine here');

  const [run] = calls('run');
  expect(run).toContain('kindest/node:v1.34');
  const published = run.match(/(?<=--publish=)\S+/g);
  expect(published).toEqual([32746, 32747, 6443].map((port) => expect.stringMatching(`^127.0.0.1:\\d+:${port}/TCP$`)));
  expect(published[0]).not.toContain(':2746:');
});

test('a start that fails keeps its logs, and leaves the choice of provider open', async () => {
  const { cluster } = withEngine();
  await expect(startOrCleanUp(cluster)).rejects.toThrow(`The cluster's logs are in ${cluster.folder}.logs.`);
  expect(readFileSync(`${cluster.folder}.logs/kind.log`, 'utf8')).toContain('no engine here');
  expect((await chooseCluster({ TIPHYS_CLUSTER: cluster.name, TIPHYS_PROVIDER: 'native' })).provider).toBe('native');
});

test("another's kind cluster of the same name is neither used nor removed", async () => {
  const { cluster, calls } = withEngine({ nodes: `kind-test-${process.pid}-control-plane\n` });
  await expect(startOrCleanUp(cluster)).rejects.toThrow('that is not this one');
  await cluster.stop();
  expect([...calls('rm'), ...calls('run')]).toEqual([]);
});

test('down forgets a cluster whose engine has stopped', async () => {
  const { cluster, engine } = withEngine();
  await cluster.start().catch(() => {});
  expect(existsSync(join(cluster.folder, 'kind.json'))).toBe(true);
  writeFileSync(join(engine, 'stopped'), '');
  await cluster.stop();
  expect(existsSync(cluster.folder)).toBe(false);
});

test("kubeadm's failure is told by its causes, and not by its stack", () => {
  const causes = [
    'ERROR: failed to create cluster: failed to init node with kubeadm',
    'error: error execution phase wait-control-plane: failed while waiting for the control plane to start',
  ];
  const stack = [
    'k8s.io/kubernetes/cmd/kubeadm/app.Run',
    '\tk8s.io/kubernetes/cmd/kubeadm/app/kubeadm.go:48',
    'runtime.goexit',
  ];
  expect(
    causesIn(
      [' • Starting control-plane', causes[0], 'I1231 initconfiguration.go:261] loading', causes[1], ...stack].join(
        '\n',
      ),
    ),
  ).toBe(causes.join('\n'));
});
