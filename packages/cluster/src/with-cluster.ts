/** Runs its arguments with this checkout installed in the cluster, and removes the cluster if it had to start it. */
import { attach } from '@tiphys/scripts';
import { chooseCluster } from './choose.ts';
import { down, up } from './lifecycle.ts';

const [command = '', ...args] = process.argv.slice(2);
const cluster = await chooseCluster();
const wasRunning = await cluster.isRunning();
try {
  await up(cluster, { nodes: Number(process.env.TIPHYS_NODES) || undefined });
  process.exitCode = await attach(command, args);
} catch (error) {
  console.error(`tiphys: ${(error as Error).message}`);
  process.exitCode = 1;
} finally {
  if (!wasRunning) await down(cluster);
}
