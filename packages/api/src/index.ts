// Argo's gRPC messages and services, generated from `proto/`, and their mapping to the JSON of the REST API and of Kubernetes.
// Stock clients read both forms, so no name or number in them may change.
export type { Method } from './contract.ts';
export { methods } from './generated/tables.ts';
export type * from './generated/types.ts';
export * from './methods.ts';
export * from './openapi.ts';
export * from './query.ts';
export { MessageError, readRequest } from './requests.ts';
export * from './responses.ts';
export type * from './plain-routes.ts';
