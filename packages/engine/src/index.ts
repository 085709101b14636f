export type * from './agent/contract.ts';
export type * from './pod/contract.ts';
export * from './spec/index.ts';
export * from './step-error.ts';
