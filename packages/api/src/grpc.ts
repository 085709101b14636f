/** The gRPC side of the API: ts-proto's services and clients, and the mapping of their messages to JSON. Not for browsers. */
export * from './generated/services.ts';
export * from './protobuf.ts';
