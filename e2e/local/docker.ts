import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { standIns } from '@tiphys/cluster';
import { imageArchive } from '@tiphys/images';
import { capture } from '@tiphys/scripts';
import { engineIn, startEngine } from '../../packages/cluster/src/kind/offline/engine.ts';

export interface Docker extends AsyncDisposable {
  /** With these, `docker` is its client. */
  env: NodeJS.ProcessEnv;
}

/** A Docker engine with no route out, which has the stand-ins for public images that examples use. */
export async function startDocker(): Promise<Docker> {
  const folder = await mkdtemp(join(tmpdir(), 'tiphys-docker-'));
  const host = await startEngine(folder);
  const { programs, env: own } = await engineIn(folder);
  const env = { ...own, PATH: `${programs}${delimiter}${process.env.PATH}` };
  const images = (await standIns()).filter(({ name }) => /busybox|alpine:|python|argosay|^alpine$/.test(name));
  await capture('docker', ['load'], { env, input: imageArchive(images) });
  return { env, [Symbol.asyncDispose]: () => host.remove() };
}
