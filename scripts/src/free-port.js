import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** @type {Set<number>} */
const given = new Set();

/**
 * A port for another program to listen on. It lies below those that the system hands out, since any connection could
 * take one of those before the program has started.
 */
export async function freePort() {
  for (;;) {
    const port = randomInt(10_000, 30_000);
    if (given.has(port)) continue;
    given.add(port);
    const probe = createServer().listen(port, '127.0.0.1');
    const isFree = await once(probe, 'listening').catch((error) => {
      if (error.code !== 'EADDRINUSE') throw error;
    });
    if (!isFree) continue;
    await once(probe.close(), 'close');
    return port;
  }
}
