import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import {
  ContainerClient,
  ContainerSASPermissions,
  generateBlobSASQueryParameters,
  StorageSharedKeyCredential,
} from '@azure/storage-blob';
import { createAgents } from '@tiphys/net/agents';
import { send } from '@tiphys/net/http';
import { serve } from '@tiphys/net/testing';
import { freePort, program } from '@tiphys/scripts';
import { beforeAll, expect, test, vi } from 'vitest';
import { loadArtifact, openStore } from '../index.ts';
import { bucketContract } from '../testing/bucket-contract.ts';
import { failureOf, marker, optionsWith, secret, temporaryFolder } from '../testing/fixtures.ts';
import { startProgram } from '../testing/programs.ts';

// Valid base64, as account keys are.
const key = `${marker}Good`;
const signature = generateBlobSASQueryParameters(
  {
    containerName: 'artifacts',
    permissions: ContainerSASPermissions.parse('rl'),
    expiresOn: new Date(Date.now() + 3_600_000),
  },
  new StorageSharedKeyCredential('account', key),
).toString();
const options = optionsWith({
  key,
  signature,
  wrong: `${marker}Evil`,
  forged: signature.replace(/sig=[^&]+/, `sig=${marker}`),
});
let azure;

beforeAll(async () => {
  const port = await freePort();
  azure = {
    endpoint: `http://127.0.0.1:${port}/account`,
    container: 'artifacts',
    blob: 'k',
    accountKeySecret: secret('key'),
  };
  vi.stubEnv('AZURITE_ACCOUNTS', `account:${key}`);
  const flags = `--blobHost 127.0.0.1 --blobPort ${port} --inMemoryPersistence --disableTelemetry --skipApiVersionCheck --silent`;
  const probe = async () => (await openStore({ azure }, options)).saveStream(Readable.from([Buffer.from('hello')]));
  return startProgram(process.execPath, [await program('azurite', 'azurite-blob'), ...flags.split(' ')], probe);
});

bucketContract(async () => ({ at: (blob) => ({ azure: { ...azure, blob } }), options }));

// Azurite has no hierarchical namespace. Its folders are blobs here, and a front refuses to delete one that is not empty.
test.each(['real/top', 'real/top/'])('deletes %s where folders are real', async (blob) => {
  const container = new ContainerClient(`${azure.endpoint}/artifacts`, new StorageSharedKeyCredential('account', key));
  const namesBelow = (prefix) => Array.fromAsync(container.listBlobsFlat({ prefix }), ({ name }) => name);
  for (const name of ['top', 'top/a', 'top/a/b', 'top/hollow', 'top2']) {
    await container.getBlockBlobClient(`real/${name}`).upload('', 0, { metadata: { hdi_isfolder: 'true' } });
  }
  await container.getBlockBlobClient('real/top/a/b/file').upload('x', 1);
  const front = await serve(async ({ method, url, headers }, response) => {
    const name = decodeURIComponent(url.pathname.replace('/account/artifacts/', ''));
    if (method === 'DELETE' && (await namesBelow(`${name}/`)).length > 0) {
      return response.writeHead(409, { 'x-ms-error-code': 'DirectoryIsNotEmpty' }).end();
    }
    const answer = await send({
      url: new URL(url.pathname + url.search, azure.endpoint),
      method,
      headers,
      agents: createAgents(),
    });
    return answer.body.pipe(response.writeHead(answer.status, answer.headers));
  });
  const open = (at) => openStore({ azure: { ...azure, endpoint: `${front.url}/account`, blob: at } }, options);
  expect((await failureOf((await open('real/top/hollow')).openStream())).message).toContain('it is a folder');
  await (await open(blob)).delete();
  expect(await namesBelow('real/')).toEqual(['real/top2']);
});

test('reads with a shared access signature', async () => {
  const store = await openStore({ azure: { ...azure, accountKeySecret: secret('signature') } }, options);
  expect(await text(await store.openStream())).toBe('hello');
});

test.each([
  { change: { accountKeySecret: secret('wrong') }, cause: 'access denied' },
  { change: { accountKeySecret: secret('forged') }, cause: 'access denied' },
  { change: { accountKeySecret: undefined }, cause: 'Set accountKeySecret or useSDKCreds' },
  { change: { container: 'absent' }, cause: 'the container does not exist' },
])('optional does not hide "$cause"', async ({ change, cause }) => {
  const artifact = { name: 'a', optional: true, azure: { ...azure, ...change } };
  expect((await failureOf(loadArtifact(artifact, join(temporaryFolder(), 'a'), options))).message).toContain(cause);
});

test("a guard withholds the process's identity", async () => {
  const opening = openStore(
    { azure: { ...azure, useSDKCreds: true } },
    { ...options, guard: { identityRefusal: 'not yours' } },
  );
  expect((await failureOf(opening)).message).toContain('not yours');
});
