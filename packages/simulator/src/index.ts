// Runs the real controller and agent against a simulated cluster, under faults, and checks each run against invariants and
// a second interpreter. A seed decides everything, so a failure can be replayed. See docs/simulator.md.
export { SimulatedClient, type Link } from './api/client.ts';
export { collectGarbage } from './api/garbage-collector.ts';
export { ApiServer } from './api/server.ts';
export { Random } from './random.ts';
