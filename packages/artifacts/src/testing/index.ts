export { startPlugin, type PluginOptions } from './plugin.ts';
export { startSeaweedFs } from './programs.ts';
