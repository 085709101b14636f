export { Entrypoints, RegistryBusyError } from './entrypoints.ts';
export { PodFiles } from './pod-files.ts';
