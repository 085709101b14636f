export { Entrypoints } from './entrypoints.ts';
export { PodFiles } from './pod-files.ts';
