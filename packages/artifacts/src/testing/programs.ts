import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, program } from '@tiphys/scripts';

/** Starts a program, and waits until `probe` succeeds. Returns a function that ends it. */
export async function startProgram(command: string, args: string[], probe: () => Promise<unknown>) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text: Buffer) => (output = (output + String(text)).slice(-2000)));
  async function stop() {
    child.kill('SIGKILL');
    await exited;
  }
  for (const deadline = Date.now() + 90_000; ; await sleep(100)) {
    try {
      await probe();
      return stop;
    } catch (error) {
      if (child.exitCode === null && Date.now() < deadline) continue;
      await stop();
      throw new Error(`${command} did not start:\n${output}`, { cause: error });
    }
  }
}

/** A real S3 server on loopback, with no bucket yet. It holds back writes for its first 15 seconds. */
export async function startSeaweedFs(accessKey: string, secretKey: string) {
  const folder = await mkdtemp(join(tmpdir(), 'seaweedfs-'));
  const identities = [{ name: 'test', credentials: [{ accessKey, secretKey }], actions: ['Admin'] }];
  await writeFile(join(folder, 's3.json'), JSON.stringify({ identities }));
  const listeners = ['s3', 'master', 'volume', 'filer'].flatMap((name) => [`${name}.port`, `${name}.port.grpc`]);
  const ports = await Promise.all(listeners.map(freePort));
  const args = [
    ...'-logtostderr server -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false'.split(' '),
    ...'-master.electionTimeout=100ms -volume.max=100 -volume.minFreeSpace=10MiB -s3 -s3.port.iceberg=0'.split(' '),
    `-dir=${folder}`,
    `-s3.config=${folder}/s3.json`,
    ...listeners.map((name, index) => `-${name}=${ports[index]}`),
  ];
  const endpoint = `127.0.0.1:${ports[0]}`;
  const stop = await startProgram(await program('seaweedfs', 'weed'), args, () => fetch(`http://${endpoint}`));
  return { endpoint, stop: () => stop().then(() => rm(folder, { recursive: true })) };
}
