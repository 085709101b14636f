import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { planCgroups } from './cgroups.ts';

async function plan(membership, files = {}) {
  using root = mkdtempDisposableSync(join(tmpdir(), 'tiphys-cgroups-'));
  for (const [path, content] of Object.entries({ membership, ...files })) {
    mkdirSync(dirname(join(root.path, path)), { recursive: true });
    writeFileSync(join(root.path, path), content);
  }
  const cgroups = await planCgroups('new', root.path, join(root.path, 'membership'));
  return cgroups.map((cgroup) => ({ ...cgroup, folder: relative(root.path, cgroup.folder) }));
}

test("with cgroup v1, the cluster goes under the caller's cgroup in each hierarchy that the kubelet uses", async () => {
  expect(await plan('4:name=systemd:/\n3:rdma:/\n2:memory:/jobs/a:b\n1:cpu,cpuacct:/jobs\n0::/\n')).toEqual([
    { controllers: 'name=systemd', folder: 'systemd/new' },
    { controllers: 'memory', folder: 'memory/jobs/a:b/new' },
    { controllers: 'cpu,cpuacct', folder: 'cpu,cpuacct/jobs/new' },
  ]);
});

const all = 'cpuset cpu io memory pids\n';
const v2 = (root, slice) => ({
  'cgroup.controllers': all,
  'cgroup.subtree_control': root,
  'user.slice/cgroup.subtree_control': slice,
  'user.slice/session.scope/cgroup.subtree_control': '\n',
});

test.each([
  { name: "beside the caller's cgroup", files: v2(all, all), folder: 'user.slice/new' },
  { name: 'higher, where a controller is not handed down', files: v2(all, 'cpu memory pids\n'), folder: 'new' },
])('with cgroup v2, the cluster goes $name', async ({ files, folder }) => {
  expect(await plan('0::/user.slice/session.scope\n', files)).toEqual([{ folder }]);
});

test('with cgroup v2 and no controllers to be had, the error says how to enable them', async () => {
  await expect(plan('0::/user.slice/session.scope\n', v2('memory\n', '\n'))).rejects.toThrow(
    /echo \+cpu \+cpuset \+memory \+pids > .*cgroup.subtree_control/,
  );
});
