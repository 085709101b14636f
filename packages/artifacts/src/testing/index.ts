export { startPlugin, type PluginOptions } from './plugin.ts';
