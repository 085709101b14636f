// The reference plugin as a program: node plugin-main.ts SOCKET
import { startPlugin } from './plugin.ts';

const socket = process.argv.at(-1) ?? '';
const server = await startPlugin(socket, { root: process.env.ARTIFACT_ROOT ?? '/tmp/artifacts' });
console.log(`listening on ${socket}`);
process.once('SIGTERM', () => server.forceShutdown());
