export * from './servers.ts';
export * from './workflows.ts';
