// The controller's loop: it watches, steps each workflow's engine, carries out its effects and stores its status.
//
// - Decisions are the engine's. What is here is I/O, and the sharing of the API server among workflows.
// - Each write of a workflow names the version that it builds on. After a conflict the engine is rebuilt.
// - A workflow that makes it throw harms no other.
export type { Caches } from './caches.ts';
export { runController } from './controller.ts';
export type { ControllerOptions } from './options.ts';
export { leads, owns } from './replicas/share.ts';
export type { Telemetry, WorkflowTelemetry } from './telemetry.ts';
export { removeFinalizers, stopController } from './uninstall.ts';
export { Entrypoints } from './pods/index.ts';
