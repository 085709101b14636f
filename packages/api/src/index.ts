export type { Method } from './contract.ts';
export { methods } from './generated/tables.ts';
export type * from './generated/types.ts';
export * from './methods.ts';
export * from './openapi.ts';
export * from './protobuf.ts';
export * from './query.ts';
export * from './requests.ts';
export * from './responses.ts';
