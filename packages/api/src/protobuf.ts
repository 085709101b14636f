import type { MethodDefinition } from '@grpc/grpc-js';
import { messageOf } from '@tiphys/core';
import type { Field } from './contract.ts';
import { services } from './generated/services.ts';
import { methods } from './generated/tables.ts';
import { leaves } from './leaves.ts';
import { bareField, fieldsOf, jsonName } from './messages.ts';
import { methodNames, type MethodName } from './methods.ts';
import { MessageError } from './requests.ts';
import { writeResponse } from './responses.ts';

/** The name of a request or a response. */
export type MessageName = (typeof methods)[MethodName]['request' | 'response'];
type Fields = Record<string, unknown>;
type Definition = MethodDefinition<unknown, unknown>;

/** ts-proto's definition of each method, by the name with which its path ends. */
const definitions = Object.fromEntries(
  services.flatMap((service) => Object.values(service) as Definition[]).map((each) => [each.path.split('/')[2], each]),
) as Record<MethodName, Definition>;

const codecs = Object.fromEntries(
  methodNames.flatMap((name) => {
    const { requestSerialize, requestDeserialize, responseSerialize, responseDeserialize } = definitions[name];
    return [
      [methods[name].request, { encode: requestSerialize, decode: requestDeserialize }],
      [methods[name].response, { encode: responseSerialize, decode: responseDeserialize }],
    ];
  }),
) as Record<MessageName, { encode(message: unknown): Buffer; decode(bytes: Uint8Array): unknown }>;

export function grpcPath(name: MethodName): string {
  return definitions[name].path;
}

/** Protobuf bytes as JSON, zeros and all. Throws a MessageError. */
export function decodeProtobuf(type: MessageName, bytes: Uint8Array): unknown {
  try {
    return fromProto(type, codecs[type].decode(bytes));
  } catch (cause) {
    throw new MessageError([], `is not a valid ${type}: ${messageOf(cause)}`, { cause });
  }
}

export function encodeProtobuf(type: MessageName, json: object): Buffer {
  return codecs[type].encode(toProto(type, writeResponse(type, json)));
}

function fromProto(type: string, message: unknown): unknown {
  const leaf = leaves.get(type);
  if (leaf) return leaf.fromProto ? leaf.fromProto(message as never) : message;
  const json: Fields = {};
  for (const field of fieldsOf(type)) {
    const given = (message as Fields)[field.name];
    const value = given === undefined ? undefined : fieldFromProto(field, given);
    if (field.inline) Object.assign(json, value);
    else if (value !== undefined) json[jsonName(field)] = value;
  }
  const bare = bareField(type);
  return bare ? (json[bare.name] ?? []) : json;
}

function fieldFromProto({ type, shape }: Field, value: unknown): unknown {
  if (shape === 'list') return (value as unknown[]).map((item) => fromProto(type, item));
  if (!shape) return fromProto(type, value);
  return Object.fromEntries([...(value as Map<string, unknown>)].map(([key, item]) => [key, fromProto(type, item)]));
}

function toProto(type: string, json: unknown): unknown {
  const leaf = leaves.get(type);
  if (leaf) return leaf.toProto ? leaf.toProto(json as never) : json;
  const bare = bareField(type);
  const message: Fields = {};
  for (const field of fieldsOf(type)) {
    const value = field.inline || bare ? json : (json as Fields)[jsonName(field)];
    if (value !== undefined) message[field.name] = fieldToProto(field, value);
  }
  return message;
}

function fieldToProto({ type, shape }: Field, json: unknown): unknown {
  if (shape === 'list') return (json as unknown[]).map((item) => toProto(type, item));
  if (!shape) return toProto(type, json);
  return new Map(Object.entries(json as Fields).map(([key, item]) => [key, toProto(type, item)]));
}
