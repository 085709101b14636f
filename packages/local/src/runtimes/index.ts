import type { Runtime } from './contract.ts';
import { openEngine } from './engine.ts';
import { findBubblewrap, HostRuntime } from './host.ts';

export type RuntimeName = 'docker' | 'podman' | 'host';

/** Never the host unless it is named, since steps then have the user's rights. */
export async function openRuntime(name: RuntimeName | undefined): Promise<Runtime> {
  if (name === 'host') return new HostRuntime(await findBubblewrap());
  const runtime = name ? await openEngine(name) : ((await openEngine('docker')) ?? (await openEngine('podman')));
  if (runtime) return runtime;
  const fault = name ? `${name} does not answer. Start it` : 'neither Docker nor Podman answers. Start one';
  throw new Error(`${fault}, or add --runtime host to run the steps as processes of this machine, with your rights.`);
}
