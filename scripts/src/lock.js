import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** The last work that this process queued on each subject. @type {Map<string, Promise<unknown>>} */
const queues = new Map();

/**
 * Runs `work` while nothing else, in any process, works on `subject`. The lock is a listening socket, so it ends with its holder,
 * however that ends.
 * @template T
 * @param {string} subject A path.
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export function withLock(subject, work) {
  const run = () => excludingOtherProcesses(subject, work);
  const result = (queues.get(subject) ?? Promise.resolve()).then(run, run);
  queues.set(subject, result);
  return result;
}

/** @type {typeof withLock} */
async function excludingOtherProcesses(subject, work) {
  const name = `tiphys-${createHash('sha256').update(subject).digest('hex').slice(0, 16)}`;
  // Only Linux has sockets without a file.
  const address = process.platform === 'linux' ? `\0${name}` : join(tmpdir(), name);
  let lock = await tryToListen(address);
  for (let attempt = 1; !lock; attempt++) {
    if (attempt === 10) process.stderr.write(`• Waiting for another process's work on ${subject} ...\n`);
    await sleep(200);
    if (process.platform !== 'linux') await removeIfAbandoned(address);
    lock = await tryToListen(address);
  }
  try {
    return await work();
  } finally {
    lock.close();
  }
}

/** @param {string} address */
async function tryToListen(address) {
  const server = createServer((socket) => socket.destroy()).listen(address);
  try {
    await once(server, 'listening');
    return server;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'EADDRINUSE') return undefined;
    throw error;
  }
}

/** @param {string} socketFile */
async function removeIfAbandoned(socketFile) {
  const socket = connect(socketFile);
  await once(socket, 'connect').catch(() => rm(socketFile, { force: true }));
  socket.destroy();
}
