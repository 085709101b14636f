export * from './agent/index.ts';
export * from './pod/index.ts';
export * from './resubmit.ts';
export * from './spec/index.ts';
export * from './step-error.ts';
export * from './validate/index.ts';
