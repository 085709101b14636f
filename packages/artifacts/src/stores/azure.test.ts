import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import {
  ContainerSASPermissions,
  generateBlobSASQueryParameters,
  StorageSharedKeyCredential,
} from '@azure/storage-blob';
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
