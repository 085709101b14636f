export type * from './agent/contract.ts';
export * from './pod/index.ts';
export * from './spec/index.ts';
export * from './step-error.ts';
