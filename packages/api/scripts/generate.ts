// Writes everything under src/generated, or under the folder that is given, from proto/.
import { rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buf, readProtos, type Protos } from './descriptors.ts';
import { jsonTypes, shortName } from './json-types.ts';

/** Only what a route reaches: the API server does not serve the artifact plugin protocol. */
function served({ messages, enums, rpcs }: Protos): Protos {
  const routed = rpcs.filter((rpc) => rpc.route);
  const reached = new Set(routed.flatMap(({ request, response }) => [request, response]));
  for (const name of reached) for (const { type } of messages.get(name)?.fields ?? []) reached.add(type);
  return { messages: new Map([...messages].filter(([name]) => reached.has(name))), enums, rpcs: routed };
}

function tables({ messages, enums, rpcs }: Protos): string[] {
  const methodRows = rpcs.map(({ name, service, request, response, stream, route = '', body }) => {
    const [verb, path] = route.split(' ');
    return `  ${name}: ${JSON.stringify({ service, request, response, streams: stream === 'server', verb, path, body })},`;
  });
  const messageRows = [...messages].flatMap(([name, { fields }]) => [
    `  "${name}": [`,
    ...fields.map((field) => `    ${JSON.stringify({ ...field, number: undefined })},`),
    '  ],',
  ]);
  return [
    `import type { Field, Method } from "../contract.ts";`,
    `\nexport const methods = {`,
    ...methodRows,
    '} as const satisfies Record<string, Method>;',
    `\nexport const enums: Record<string, readonly string[]> = ${JSON.stringify(Object.fromEntries(enums))};`,
    `\nexport const messages: Record<string, readonly Field[]> = {`,
    ...messageRows,
    '};',
  ];
}

/** Gathers the services that ts-proto has written, one to a file. */
function services({ rpcs }: Protos): string[] {
  const all = [...Map.groupBy(rpcs, ({ service }) => shortName(service))].map(([name, [rpc]]) => ({
    name,
    module: `./codecs/${rpc?.file.replace(/\.proto$/, '.ts')}`,
  }));
  return [
    ...all.map(({ name, module }) => `import { ${name}Service } from "${module}";`),
    ...all.map(({ name, module }) => `export { ${name}Client, type ${name}Server } from "${module}";`),
    `\nexport const services = [${all.map(({ name }) => `${name}Service`).join(', ')}];`,
  ];
}

const folder = resolve(process.argv[2] ?? join(import.meta.dirname, '../src/generated'));
const protos = served(readProtos());
rmSync(folder, { recursive: true, force: true });
buf('generate', '--output', folder);
for (const [file, write] of Object.entries({ 'tables.ts': tables, 'services.ts': services, 'types.ts': jsonTypes })) {
  const header = '// Generated from proto/ by `npm run generate`. Do not edit.';
  writeFileSync(join(folder, file), `${[header, ...write(protos)].join('\n')}\n`);
}
