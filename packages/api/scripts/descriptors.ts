import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Field } from '../src/contract.ts';

const packageFolder = join(import.meta.dirname, '..');

export function buf(...args: string[]): string {
  const program = join(packageFolder, 'node_modules/.bin/buf');
  return execFileSync(program, args, { cwd: packageFolder, encoding: 'utf8', maxBuffer: 64 << 20 });
}

interface FieldDescriptor {
  name: string;
  number: number;
  label: string;
  type: string;
  typeName?: string;
  jsonName: string;
  options?: { '[tiphys.zero]'?: 'OMIT' | 'KEEP' | 'ALWAYS'; '[tiphys.inline]'?: boolean };
}

interface MessageDescriptor {
  name: string;
  field?: FieldDescriptor[];
  nestedType?: MessageDescriptor[];
}

interface MethodDescriptor {
  name: string;
  inputType: string;
  outputType: string;
  clientStreaming?: boolean;
  serverStreaming?: boolean;
  options?: { '[tiphys.route]'?: string; '[tiphys.body]'?: string };
}

interface FileDescriptor {
  name: string;
  package: string;
  messageType?: MessageDescriptor[];
  enumType?: { name: string; value: { name: string }[] }[];
  service?: { name: string; method: MethodDescriptor[] }[];
}

export interface Rpc {
  file: string;
  service: string;
  name: string;
  request: string;
  response: string;
  stream?: 'client' | 'server';
  route?: string;
  body?: string;
}

export interface Message {
  file: string;
  fields: (Field & { number: number })[];
}

export interface Protos {
  messages: Map<string, Message>;
  /** The names of each enum's values, which are numbered from 0. */
  enums: Map<string, string[]>;
  rpcs: Rpc[];
}

/** Compiles proto/ and returns what it declares, by full name. */
export function readProtos(): Protos {
  const image = buf('build', '../../proto', '--exclude-imports', '--exclude-source-info', '-o', '-#format=json');
  const files = (JSON.parse(image) as { file: FileDescriptor[] }).file.filter((file) => file.package !== 'tiphys');
  const protos: Protos = { messages: new Map(), enums: new Map(), rpcs: [] };
  for (const file of files) {
    for (const message of file.messageType ?? []) {
      const fields = (message.field ?? []).map((field) => fieldOf(field, message));
      protos.messages.set(`${file.package}.${message.name}`, { file: file.name, fields });
    }
    for (const { name, value } of file.enumType ?? []) {
      const names = value.map((entry) => entry.name);
      protos.enums.set(`${file.package}.${name}`, names);
    }
    for (const { name, method } of file.service ?? []) {
      protos.rpcs.push(...method.map((rpc) => ({ file: file.name, ...rpcOf(`${file.package}.${name}`, rpc) })));
    }
  }
  return protos;
}

const zeros = { OMIT: undefined, KEEP: 'keep', ALWAYS: 'always' } as const;

function fieldOf(field: FieldDescriptor, message: MessageDescriptor): Message['fields'][number] {
  // The compiler turns a map into a list of nested entry messages.
  const entry = message.nestedType?.find(({ name }) => field.typeName?.endsWith(`.${message.name}.${name}`));
  const value = entry?.field?.[1] ?? field;
  const isRenamed = field.jsonName !== field.name && !field.name.includes('_');
  return {
    name: field.name,
    number: field.number,
    json: isRenamed ? field.jsonName : undefined,
    type: value.typeName?.slice(1) ?? value.type.replace('TYPE_', '').toLowerCase(),
    shape: entry ? 'map' : field.label === 'LABEL_REPEATED' ? 'list' : undefined,
    zero: zeros[field.options?.['[tiphys.zero]'] ?? 'OMIT'],
    inline: field.options?.['[tiphys.inline]'] || undefined,
  };
}

function rpcOf(service: string, method: MethodDescriptor): Omit<Rpc, 'file'> {
  return {
    service,
    name: method.name,
    request: method.inputType.slice(1),
    response: method.outputType.slice(1),
    stream: method.serverStreaming ? 'server' : method.clientStreaming ? 'client' : undefined,
    route: method.options?.['[tiphys.route]'],
    body: method.options?.['[tiphys.body]'],
  };
}
