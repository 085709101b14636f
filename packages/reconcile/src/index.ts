export { runController } from './controller.ts';
export type { ControllerOptions } from './options.ts';
export { removeFinalizers, stopController } from './uninstall.ts';
