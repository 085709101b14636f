export { runController } from './controller.ts';
export { followConfig } from './live-config.ts';
export type { ControllerOptions } from './options.ts';
