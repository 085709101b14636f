import { existsSync } from 'node:fs';
import { mkdir, readFile, readdir, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { within } from '../wait.ts';

const cgroupRoot = '/sys/fs/cgroup';
const v1Controllers = ['cpu', 'cpuacct', 'cpuset', 'memory', 'devices', 'freezer', 'blkio', 'pids', 'name=systemd'];
const v2Controllers = ['cpu', 'cpuset', 'memory', 'pids'];
/** In processes. */
const cpuWeight = 6;

export interface Cgroup {
  folder: string;
  /** The mount options of its v1 hierarchy, such as `cpu,cpuacct`. Absent with cgroup v2. */
  controllers?: string;
}

/** Where a cluster's cgroups go: as close to the caller's own as possible, so that pods stay inside its limits. */
export async function planCgroups(
  name: string,
  root = cgroupRoot,
  membershipFile = '/proc/self/cgroup',
): Promise<Cgroup[]> {
  const memberships = (await readFile(membershipFile, 'utf8'))
    .trim()
    .split('\n')
    .map((line) => {
      const [, controllers = '', ...path] = line.split(':');
      return { controllers, path: path.join(':') };
    });
  if (existsSync(join(root, 'cgroup.controllers'))) {
    const own = join(root, memberships.find(({ controllers }) => controllers === '')?.path ?? '');
    return [{ folder: join(await nearestDelegating(own, root), name) }];
  }
  return memberships
    .filter(({ controllers }) => controllers.split(',').some((controller) => v1Controllers.includes(controller)))
    .map(({ controllers, path }) => ({
      controllers,
      folder: join(root, controllers.replace('name=', ''), path, name),
    }));
}

/** A v2 cgroup with processes in it, such as the caller's, cannot hand controllers to a child. */
async function nearestDelegating(folder: string, root: string): Promise<string> {
  const delegated = (await readFile(join(folder, 'cgroup.subtree_control'), 'utf8')).split(/\s+/);
  if (v2Controllers.every((controller) => delegated.includes(controller))) return folder;
  if (join(folder, '/') !== join(root, '/')) return nearestDelegating(dirname(folder), root);
  const remedy = `echo ${v2Controllers.map((name) => `+${name}`).join(' ')} > ${root}/cgroup.subtree_control`;
  throw new Error(`The kubelet needs cgroup controllers that this machine does not hand down. Enable them: ${remedy}`);
}

export async function createCgroups(cgroups: Cgroup[]): Promise<void> {
  for (const { folder, controllers } of cgroups) {
    await mkdir(folder, { recursive: true });
    // By default a whole cgroup competes for CPU like one process, and a busy host would starve the cluster.
    if (controllers === undefined) await writeFile(join(folder, 'cpu.weight'), String(cpuWeight * 100));
    if (controllers?.split(',').includes('cpu')) await writeFile(join(folder, 'cpu.shares'), String(cpuWeight * 1024));
    if (!controllers?.split(',').includes('cpuset')) continue;
    // A new v1 cpuset has no CPU and no memory node, and takes no process until it has both.
    for (const file of ['cpuset.cpus', 'cpuset.mems']) {
      await writeFile(join(folder, file), await readFile(join(dirname(folder), file)));
    }
  }
}

/** Kills every process in the cgroups and removes them. */
export async function destroyCgroups(cgroups: Cgroup[]): Promise<void> {
  await within(60_000, async () => {
    const folders = (await Promise.all(cgroups.map(({ folder }) => deepestFirst(folder)))).flat();
    for (const folder of folders) await killMembers(folder);
    for (const folder of folders) await rmdir(folder);
  });
}

async function deepestFirst(folder: string): Promise<string[]> {
  if (!existsSync(folder)) return [];
  const children = (await readdir(folder, { withFileTypes: true })).filter((entry) => entry.isDirectory());
  const below = await Promise.all(children.map((child) => deepestFirst(join(folder, child.name))));
  return [...below.flat(), folder];
}

async function killMembers(folder: string): Promise<void> {
  const members = (await readFile(join(folder, 'cgroup.procs'), 'utf8')).split('\n').map(Number);
  // A member outside our PID namespace is listed as 0, which kill() takes to mean our own process group.
  for (const pid of members.filter((member) => member > 0)) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
  }
}
