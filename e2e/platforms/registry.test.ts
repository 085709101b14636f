import { hash } from 'node:crypto';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { systemClock } from '@tiphys/kube';
import { Entrypoints } from '@tiphys/reconcile';
import { freePort, tool } from '@tiphys/scripts';
import { expect, test } from 'vitest';
import { client, eventually, program, useSandbox } from '../support/index.ts';

const sandbox = useSandbox('registry');
/** The password is `secret`. */
const htpasswd = 'me:$2b$04$abcdefghijklmnopqrstuu2r9OfJnfCsdneAXAGHnS4UpFFP8WIrW';

test('a real registry is read with a pull secret, asked again by HEAD, and not needed once it has answered', async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'registry-'));
  const address = `127.0.0.1:${await freePort()}`;
  const path = join(folder.path, 'htpasswd');
  const settings = {
    version: '0.1',
    storage: { inmemory: {} },
    http: { addr: address },
    auth: { htpasswd: { realm: 'e2e', path } },
  };
  await writeFile(path, htpasswd);
  await writeFile(join(folder.path, 'settings.json'), JSON.stringify(settings));
  const registry = program(join(await tool('container-runtime'), 'root/usr/bin/docker-registry')).start([
    'serve',
    join(folder.path, 'settings.json'),
  ]);
  using _ = { [Symbol.dispose]: () => void registry.process.kill() };
  await eventually(() => fetch(`http://${address}/v2/`));

  const authorization = `Basic ${btoa('me:secret')}`;
  async function push(Entrypoint) {
    const body = JSON.stringify({ config: { Entrypoint } });
    const config = {
      mediaType: 'application/vnd.oci.image.config.v1+json',
      digest: `sha256:${hash('sha256', body)}`,
      size: body.length,
    };
    const begun = await fetch(`http://${address}/v2/app/blobs/uploads/`, {
      method: 'POST',
      headers: { authorization },
    });
    await fetch(`${begun.headers.get('location')}&digest=${config.digest}`, {
      method: 'PUT',
      headers: { authorization },
      body,
    });
    const mediaType = 'application/vnd.oci.image.manifest.v1+json';
    const manifest = JSON.stringify({ schemaVersion: 2, mediaType, config, layers: [] });
    await fetch(`http://${address}/v2/app/manifests/v1`, {
      method: 'PUT',
      headers: { authorization, 'content-type': mediaType },
      body: manifest,
    });
  }
  await sandbox.kubectl([
    'create',
    'secret',
    'docker-registry',
    'pull',
    `--docker-server=${address}`,
    '--docker-username=me',
    '--docker-password=secret',
  ]);

  let hours = 0;
  const entrypoints = new Entrypoints({ client, clock: { ...systemClock, monotonic: () => hours * 3_600_000 } });
  const query = {
    image: `${address}/app:v1`,
    namespace: sandbox.name,
    serviceAccountName: 'default',
    architecture: 'amd64',
  };
  const later = async (imagePullSecrets = ['pull']) => (
    hours++,
    (await entrypoints.lookUp({ ...query, imagePullSecrets })).entrypoint
  );
  await push(['first']);
  await expect(later([])).rejects.toThrow('401');
  expect([await later(), await later()]).toEqual([['first'], ['first']]);
  await registry.printed(/"HEAD \/v2\/app\/manifests\/v1 HTTP\/1.1" 200/);
  await push(['second']);
  expect(await later()).toEqual(['second']);
  registry.process.kill();
  await registry.ended;
  expect(await later()).toEqual(['second']);
});
