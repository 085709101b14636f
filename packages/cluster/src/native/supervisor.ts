/** Runs inside the cluster's namespaces: keeps its components running and relays the host's loopback ports. */
import { spawn } from 'node:child_process';
import { openSync } from 'node:fs';
import { type Server, connect } from 'node:net';
import { retry } from '../wait.ts';
import { components } from './components.ts';
import { apiPort, nodeAddress, stateMount } from './layout.ts';
import { checkApiServer } from './readiness.ts';
import { openNewVolumes } from './volumes.ts';

/** Comes with a socket that listens on the host's loopback, or without one when all have been sent. */
export type Handover = { relayTo: number } | 'complete';

/** A listening socket stays in the network namespace where it was made, so the host needs no route to the cluster. */
function relay(listener: Server, port: number): void {
  listener.on('connection', (outside) => {
    const inside = connect({ host: nodeAddress, port, noDelay: true, allowHalfOpen: true });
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

await new Promise<void>((resolve, reject) => {
  process.on('message', (message: Handover, listener) => {
    if (message === 'complete') resolve();
    else relay(listener as Server, message.relayTo);
  });
  process.on('disconnect', () => reject(new Error('The command that started this cluster ended too early.')));
});
process.send?.('received', () => {});

openNewVolumes();
for (const { command, args, needsApi } of components) if (!needsApi) keepRunning(command, args);
await retry(300_000, () => checkApiServer(apiPort, `${stateMount}/pki`));
for (const { command, args, needsApi } of components) if (needsApi) keepRunning(command, args);
