/** The shapes of the tables that `npm run generate` derives from proto/. */

export interface Field {
  /** The name in protobuf. */
  readonly name: string;
  /** The name in JSON, where it differs. */
  readonly json?: string;
  /** A scalar type of protobuf, or the full name of a message or an enum. */
  readonly type: string;
  readonly shape?: 'list' | 'map';
  /** See `Zero` in proto/tiphys/options.proto. */
  readonly zero?: 'keep' | 'always';
  readonly inline?: true;
}

export interface Method {
  readonly service: string;
  readonly request: string;
  readonly response: string;
  /** Whether the server answers with a stream. */
  readonly streams: boolean;
  readonly verb: 'GET' | 'POST' | 'PUT' | 'DELETE';
  readonly path: string;
  /** The field that the HTTP body fills, where that is not the whole request. */
  readonly body?: string;
}
