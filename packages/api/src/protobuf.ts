import { messageOf } from '@tiphys/core';
import type { Codec, Field } from './contract.ts';
import { codecs } from './generated/codecs.ts';
import { leaves } from './leaves.ts';
import { bareField, fieldsOf, jsonName } from './messages.ts';
import { MessageError } from './requests.ts';
import { writeResponse } from './responses.ts';

/** The name of a request or a response. */
export type MessageName = keyof typeof codecs;
type Fields = Record<string, unknown>;

/** Protobuf bytes as JSON, zeros and all. Throws a MessageError. */
export function decodeProtobuf(type: MessageName, bytes: Uint8Array): unknown {
  const codec: Codec = codecs[type];
  try {
    return fromProto(type, codec.decode(bytes));
  } catch (cause) {
    throw new MessageError([], `is not a valid ${type}: ${messageOf(cause)}`, { cause });
  }
}

export function encodeProtobuf(type: MessageName, json: object): Uint8Array {
  const codec: Codec = codecs[type];
  return codec.encode(toProto(type, writeResponse(type, json)) as object).finish();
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
