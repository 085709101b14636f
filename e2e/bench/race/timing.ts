import { seconds } from '../harness/benchmark.ts';
import type { Figures } from '../harness/results.ts';
import { apiServerMetrics, sumOf } from './api-server.ts';
import type { Controller } from './controller.ts';

export const timingUnits = { time: 's', 'controller CPU': 's', 'API server CPU': 's' };

/** How long the work takes, and what the API server and the controller, if there is one, spend meanwhile. */
export async function timed(work: () => Promise<unknown>, controller?: Controller): Promise<Figures> {
  const apiServerCpu = async (): Promise<number> => sumOf(await apiServerMetrics(), 'process_cpu_seconds_total');
  const read = () => Promise.all([apiServerCpu(), controller?.usage()]);
  const [apiBefore, before] = await read();
  const time = await seconds(work);
  const [apiAfter, after] = await read();
  if (apiAfter < apiBefore) throw new Error('The API server was restarted meanwhile, so the sample is void.');
  const own = before && after && { 'controller CPU': after.cpuSeconds - before.cpuSeconds };
  return { time, ...own, 'API server CPU': apiAfter - apiBefore };
}
