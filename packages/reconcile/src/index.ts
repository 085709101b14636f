export type { Caches } from './caches.ts';
export { runController } from './controller.ts';
export type { ControllerOptions } from './options.ts';
export type { Telemetry, WorkflowTelemetry } from './telemetry.ts';
export { removeFinalizers, stopController } from './uninstall.ts';
export { Entrypoints } from './pods/index.ts';
