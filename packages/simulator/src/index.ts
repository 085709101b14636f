export { SimulatedClient, type Link } from './api/client.ts';
export { collectGarbage } from './api/garbage-collector.ts';
export { ApiServer } from './api/server.ts';
export { Random } from './random.ts';
