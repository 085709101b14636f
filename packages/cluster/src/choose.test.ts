import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { chooseCluster } from './choose.ts';

const TIPHYS_CLUSTER = 'never-started';

afterEach(() => vi.unstubAllEnvs());

test.each([
  { name: 'an engine that answers', docker: 'exit 0', want: 'kind' },
  { name: 'a client with no engine', docker: 'exit 1', want: 'native' },
  { name: 'no docker at all', want: 'native' },
  { name: 'no docker and three nodes', TIPHYS_NODES: '3', want: 'kind-offline' },
  { name: 'an engine and TIPHYS_PROVIDER', docker: 'exit 0', TIPHYS_PROVIDER: 'native', want: 'native' },
])('with $name, a new cluster is $want', async ({ docker, TIPHYS_PROVIDER, TIPHYS_NODES, want }) => {
  using programs = mkdtempDisposableSync(join(tmpdir(), 'tiphys-docker-'));
  if (docker) writeFileSync(join(programs.path, 'docker'), `#!/bin/sh\n${docker}\n`, { mode: 0o755 });
  vi.stubEnv('PATH', programs.path);
  expect((await chooseCluster({ TIPHYS_CLUSTER, TIPHYS_PROVIDER, TIPHYS_NODES })).provider).toBe(want);
});

test.each([
  [{ TIPHYS_CLUSTER, TIPHYS_PROVIDER: 'minikube' }, 'must be one of kind, kind-offline, native'],
  [{ TIPHYS_CLUSTER: '../tools' }, 'lower-case letters, digits and hyphens'],
])('%j is refused', async (env, message) => {
  await expect(chooseCluster(env)).rejects.toThrow(message);
});
