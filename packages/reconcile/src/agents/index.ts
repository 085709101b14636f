export { Agents } from './agents.ts';
export type { AgentsOptions } from './options.ts';
