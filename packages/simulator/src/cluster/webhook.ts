import { Readable } from 'node:stream';
import type { ControllerOptions } from '@tiphys/reconcile';
import type { Delivery, Simulation } from '../simulation.ts';
import type { Process } from './process.ts';

/** The service that notifications go to. It may refuse one, and its answer may be lost. */
export function webhookOf({ injector, deliveries, note }: Simulation, process: Process): ControllerOptions['sendHttp'] {
  return async ({ body }) => {
    await process.clock.sleep(3);
    const delivery = JSON.parse(Buffer.from(body as Uint8Array).toString()) as Delivery;
    const isTaken = !injector.strikes('refusedCall');
    if (isTaken) deliveries.push(delivery);
    note?.(
      process.name,
      `${isTaken ? 'sends' : 'FAULT: cannot send'} ${delivery.type} of ${delivery.data.workflow.name}`,
    );
    await process.clock.sleep(3);
    const status = isTaken && !injector.strikes('lostReply') ? 200 : 503;
    return { status, statusMessage: '', headers: {}, body: Readable.from([]) };
  };
}
