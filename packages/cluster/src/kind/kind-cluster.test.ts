import { existsSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { capture, program, repositoryRoot } from '@tiphys/scripts';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { exposedPorts } from '../cluster.ts';
import { KindCluster } from './kind-cluster.ts';

// Answers kind's questions as an engine with no containers would, and refuses to run one.
const recordingDocker = `#!/bin/sh
echo "$*" >>"$(dirname "$0")/calls"
case "$1" in
  -v) echo "Docker version 28.2.2, build e6534b4" ;;
  info) echo '{"CgroupVersion":"2","CgroupDriver":"systemd","MemoryLimit":true,"PidsLimit":true,"CPUShares":true}' ;;
  run) echo "no engine here" >&2; exit 125 ;;
esac
`;

beforeAll(() => Promise.all([program('kind'), program('actionlint')]), 600_000);
afterEach(() => vi.unstubAllEnvs());

test('the real kind accepts the config, and asks for a node whose ports are on loopback only', async () => {
  using engine = mkdtempDisposableSync(join(tmpdir(), 'tiphys-docker-'));
  writeFileSync(join(engine.path, 'docker'), recordingDocker, { mode: 0o755 });
  vi.stubEnv('PATH', engine.path + delimiter + process.env.PATH);
  const cluster = new KindCluster(`kind-test-${process.pid}`);

  await expect(cluster.start()).rejects.toThrow('no engine here');
  await cluster.stop();

  const calls = readFileSync(join(engine.path, 'calls'), 'utf8').split('\n');
  const run = calls.find((call) => call.startsWith('run ')) ?? '';
  expect(run).toContain('kindest/node:v1.34');
  expect(run.match(/(?<=--publish=)\S+/g)).toEqual([
    ...Object.values(exposedPorts).map(({ hostPort, nodePort }) => `127.0.0.1:${hostPort}:${nodePort}/TCP`),
    expect.stringMatching(/^127\.0\.0\.1:\d+:6443\/TCP$/),
  ]);
  expect(existsSync(cluster.folder)).toBe(false);
});

test('actionlint accepts the workflow that runs the tests on kind', async () => {
  const workflow = join(repositoryRoot, '.github/workflows/ci.yaml');
  await expect(capture(await program('actionlint'), [workflow])).resolves.toBe('');
});
