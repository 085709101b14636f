import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { messageOf } from '@tiphys/core';
import { createLogger, exitOnUnhandledRejection } from '@tiphys/telemetry/logger';
import { parseOptions } from './options.ts';
import { startServer } from './server.ts';

// Each open watch holds its last event just long enough to age it, and V8 would let such garbage quadruple the heap.
setFlagsFromString('--heap-growing-percent=10');
// It would also keep the pages that a collection has emptied, which come to 50 MB under 500 watches.
setFlagsFromString('--memory-saver-mode');

const options = parseOptions(process.argv.slice(2));
const logger = createLogger({ level: options.loglevel, format: options.logFormat });
exitOnUnhandledRejection(logger);
const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);

try {
  const server = await startServer(options, logger);
  logger.info({ port: server.port, tls: options.secure, authModes: options.authMode }, 'Listening');
  await signalled;
  logger.info('Stopping');
  await server.stop();
  process.exit(0);
} catch (error) {
  logger.fatal({ err: error }, messageOf(error));
  process.exit(1);
}
