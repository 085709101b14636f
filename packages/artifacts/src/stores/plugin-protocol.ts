import type { MethodDefinition } from '@grpc/grpc-js';
import protobuf from 'protobufjs';

// Messages that have the same fields share a definition: only numbers and types are on the wire.
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Plugin { string name = 1; string configuration = 2; int32 connection_timeout_seconds = 3; string key = 4; }
  message Artifact {
    string name = 1; string path = 2; int32 mode = 3; string from = 4; Plugin plugin = 5; bool optional = 6;
    string sub_path = 7; bool recurse_mode = 8; string from_expression = 9; bool deleted = 10;
  }
  message Empty {}
  message ArtifactRequest { Artifact artifact = 1; }
  message LoadRequest { Artifact artifact = 1; string path = 2; }
  message SaveRequest { string path = 1; Artifact artifact = 2; }
  message SaveFrame { oneof content { Artifact artifact = 1; bytes chunk = 2; } }
  message Outcome { bool success = 1; string error = 2; }
  message DataFrame { bytes data = 1; bool is_end = 2; string error = 3; }
  message Listing { repeated string objects = 1; string error = 2; }
  message Kind { bool is_directory = 1; string error = 2; }
  message Capabilities { bool supports_save_stream = 1; }
`);

export interface PluginArtifact {
  name?: string;
  path?: string;
  mode?: number;
  optional?: boolean;
  recurseMode?: boolean;
  plugin?: { name?: string; configuration?: string; connectionTimeoutSeconds?: number; key?: string };
}

/** A plugin may report a failure here, with the gRPC status OK. */
export interface Answer {
  error?: string;
}

interface Messages {
  Empty: Record<string, never>;
  ArtifactRequest: { artifact: PluginArtifact };
  LoadRequest: { artifact: PluginArtifact; path: string };
  SaveRequest: { artifact: PluginArtifact; path: string };
  SaveFrame: { artifact?: PluginArtifact; chunk?: Uint8Array };
  Outcome: Answer & { success?: boolean };
  DataFrame: Answer & { data?: Uint8Array; isEnd?: boolean };
  Listing: Answer & { objects?: string[] };
  Kind: Answer & { isDirectory?: boolean };
  Capabilities: Answer & { supportsSaveStream?: boolean };
}

export type Outcome = Messages['Outcome'];
export type DataFrame = Messages['DataFrame'];

function codec<Name extends keyof Messages>(
  name: Name,
): { encode: (message: Messages[Name]) => Buffer; decode: (bytes: Buffer) => Messages[Name] } {
  const type = root.lookupType(name);
  return {
    encode: (message) => Buffer.from(type.encode(message).finish()),
    decode: (bytes) => type.toObject(type.decode(bytes)) as Messages[Name],
  };
}

function method<Request extends keyof Messages, Response extends keyof Messages>(
  name: string,
  request: Request,
  response: Response,
  streams?: 'requests' | 'responses',
): MethodDefinition<Messages[Request], Messages[Response]> {
  return {
    path: `/artifact.ArtifactService/${name}`,
    requestStream: streams === 'requests',
    responseStream: streams === 'responses',
    requestSerialize: codec(request).encode,
    requestDeserialize: codec(request).decode,
    responseSerialize: codec(response).encode,
    responseDeserialize: codec(response).decode,
  };
}

export const artifactService = {
  load: method('Load', 'LoadRequest', 'Outcome'),
  openStream: method('OpenStream', 'ArtifactRequest', 'DataFrame', 'responses'),
  save: method('Save', 'SaveRequest', 'Outcome'),
  saveStream: method('SaveStream', 'SaveFrame', 'Outcome', 'requests'),
  delete: method('Delete', 'ArtifactRequest', 'Outcome'),
  listObjects: method('ListObjects', 'ArtifactRequest', 'Listing'),
  isDirectory: method('IsDirectory', 'ArtifactRequest', 'Kind'),
  getCapabilities: method('GetCapabilities', 'Empty', 'Capabilities'),
};
