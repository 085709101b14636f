import { join } from 'node:path';
import { serve } from '@tiphys/net/testing';
import { freePort } from '@tiphys/scripts';
import { expect, test } from 'vitest';
import { deleteArtifact, loadArtifact, saveArtifact } from '../index.ts';
import { failureOf, filesIn, folderWith, optionsWith, temporaryFolder } from '../testing/fixtures.ts';
import { webAddressesOf } from './hdfs.ts';

const options = optionsWith();
const fail = (response, status, exception, message = '') =>
  response.writeHead(status).end(JSON.stringify({ RemoteException: { exception, message } }));

/** Stands in for WebHDFS: an address that is down, a standby, and the active name node, which is its own data node. */
async function connect() {
  const files = new Map();
  const standby = await serve((_, response) => fail(response, 403, 'StandbyException'));
  const active = await serve(({ url, body }, response) => {
    const { op, destination, renameoptions, onDataNode, 'user.name': user } = Object.fromEntries(url.searchParams);
    const path = decodeURIComponent(url.pathname.replace('/webhdfs/v1', ''));
    if (user !== 'ada' && op !== 'OPEN') return fail(response, 403, 'AccessControlException', 'Permission denied');
    if (op === 'DELETE') return response.end(JSON.stringify({ boolean: files.delete(path) }));
    if (op !== 'CREATE' && !files.has(path))
      return fail(response, 404, 'FileNotFoundException', `File ${path} not found.`);
    if (op === 'RENAME') {
      if (files.has(destination) && renameoptions !== 'OVERWRITE')
        return fail(response, 403, 'FileAlreadyExistsException');
      files.set(destination, files.get(path)).delete(path);
      return response.end();
    }
    if (!onDataNode) return response.writeHead(307, { location: `${url.href}&onDataNode=true` }).end();
    return op === 'OPEN' ? response.end(files.get(path)) : (files.set(path, body), response.writeHead(201).end());
  });
  // A real cluster takes the place of all this where TIPHYS_WEBHDFS names one that the user ada may write to.
  const addresses = [`http://127.0.0.1:${await freePort()}`, standby.url, process.env.TIPHYS_WEBHDFS ?? active.url];
  const folder = `/tmp/${crypto.randomUUID()}`;
  return (fields, archive?) => ({
    name: 'a',
    archive,
    hdfs: { addresses, hdfsUser: 'ada', path: `${folder}/a b+%é`, ...fields },
  });
}

async function loaded(artifact) {
  const folder = temporaryFolder();
  return (await loadArtifact(artifact, join(folder, 'out'), options)) && filesIn(folder);
}

test('a folder comes back from the active name node, and can be deleted', async () => {
  const at = await connect();
  await saveArtifact(at({}), await folderWith({ 'deep/a': 'a' }), options);
  expect(await loaded(at({}))).toEqual({ 'out/deep/a': 'a' });
  await deleteArtifact(at({}), options);
  expect(await loaded({ ...at({}), optional: true })).toBe(false);
});

test('a file is replaced only with force', async () => {
  const at = await connect();
  const source = await folderWith({ first: '1', second: '2' });
  const save = (name, fields = {}) => saveArtifact(at(fields, { none: {} }), join(source, name), options);
  await save('first');
  expect((await failureOf(save('second'))).message).toContain('Set force: true');
  expect(await loaded(at({}))).toEqual({ out: '1' });
  await save('second', { force: true });
  expect(await loaded(at({}))).toEqual({ out: '2' });
  expect((await failureOf(save('.'))).message).toContain('cannot be folders');
  expect((await failureOf(save('first', { hdfsUser: 'eve', path: '/denied' }))).message).toContain('access denied');
});

test('optional does not hide an address that is not that of WebHDFS', async () => {
  const { url } = await serve((_, response) =>
    response.writeHead(404).end('It looks like you are making an HTTP request to a Hadoop IPC port.'),
  );
  const artifact = { ...(await connect())({ addresses: [url] }), optional: true };
  expect((await failureOf(loaded(artifact))).message).toContain('no active name node answered');
});

test.each([
  ['namenode:8020', ['http://namenode:9870/', 'http://namenode:50070/']],
  ['hdfs://namenode:14000', ['http://namenode:14000/', 'http://namenode:9870/', 'http://namenode:50070/']],
  ['https://gateway/hadoop', ['https://gateway/hadoop']],
])('WebHDFS for %s is looked for at %j', (address, want) => {
  expect(webAddressesOf(address).map(String)).toEqual(want);
});
