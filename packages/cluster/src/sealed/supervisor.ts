/** Runs on a sealed host: keeps its programs running and relays the machine's loopback ports. */
import { spawn } from 'node:child_process';
import { openSync } from 'node:fs';
import { type Server, connect } from 'node:net';
import { within } from '../wait.ts';
import { stateMount } from './layout.ts';
import { checkApiServer } from './readiness.ts';
import { openNewVolumes } from './volumes.ts';

export interface Program {
  command: string;
  args: string[];
  /** Started only once the API server is ready, which spares it a back-off. */
  needsApi?: boolean;
}

interface Address {
  host: string;
  port: number;
}

interface Work {
  programs: Program[];
  apiPort: number;
}

/** Each relay comes with a socket that listens on the machine's loopback. The work comes last. */
export type Handover = { relayTo: Address } | Work;

/** A listening socket stays in the network namespace where it was made, so the machine needs no route to the cluster. */
function relay(listener: Server, address: Address): void {
  listener.on('connection', (outside) => {
    const inside = connect({ ...address, noDelay: true, allowHalfOpen: true });
    outside.allowHalfOpen = true;
    outside.setNoDelay().pipe(inside).pipe(outside);
    inside.on('error', () => outside.resetAndDestroy());
    outside.on('error', () => inside.destroy());
  });
}

function keepRunning(command: string, args: string[], log = openSync(`${stateMount}/logs/${command}.log`, 'a')): void {
  spawn(command, args, { stdio: ['ignore', log, log] }).on('exit', (code, signal) => {
    console.error(`${new Date().toISOString()} ${command} ended (${signal ?? code}) and starts again`);
    setTimeout(() => keepRunning(command, args, log), 1000);
  });
}

const { programs, apiPort } = await new Promise<Work>((resolve, reject) => {
  process.on('message', (message: Handover, listener) => {
    if ('programs' in message) resolve(message);
    else relay(listener as Server, message.relayTo);
  });
  process.on('disconnect', () => reject(new Error('The command that started this cluster ended too early.')));
});
process.send?.('received', () => {});

openNewVolumes();
const { first = [], later = [] } = Object.groupBy(programs, ({ needsApi }) => (needsApi ? 'later' : 'first'));
for (const { command, args } of first) keepRunning(command, args);
if (later.length > 0) await within(300_000, () => checkApiServer(apiPort, `${stateMount}/pki`));
for (const { command, args } of later) keepRunning(command, args);
