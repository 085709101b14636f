import type { Field, Method } from './contract.ts';
import { methods } from './generated/tables.ts';
import { leaves } from './leaves.ts';
import { bareField, jsonName, layoutOf } from './messages.ts';
import { hasBody, pathParameters, type MethodName } from './methods.ts';
import { queryKeys } from './query.ts';

const errorSchema = {
  type: 'object',
  properties: { code: { type: 'integer', description: 'A gRPC status code' }, message: { type: 'string' } },
};

/** An OpenAPI 3 document of the given methods' REST routes. */
export function openApiDocument(names: readonly MethodName[], about: { version: string; basePath: string }): object {
  const used = new Set<string>();

  function schemaOf({ type, shape }: Pick<Field, 'type' | 'shape'>): object {
    if (shape === 'list') return { type: 'array', items: schemaOf({ type }) };
    if (shape === 'map') return { type: 'object', additionalProperties: schemaOf({ type }) };
    const bare = bareField(type);
    const known = bare ? schemaOf(bare) : leaves.get(type)?.schema;
    if (!known) used.add(type);
    return known ?? { $ref: `#/components/schemas/${type}` };
  }

  function operation(name: MethodName, method: Method): object {
    const inPath = pathParameters(method);
    const inQuery = hasBody(method) ? [] : queryKeys(method.request).filter(({ key }) => !inPath.includes(key));
    const bodyField = method.body === undefined ? undefined : layoutOf(method.request).find(method.body);
    const result = schemaOf({ type: method.response });
    return {
      operationId: name,
      tags: [method.service],
      parameters: [
        ...inPath.map((key) => ({ name: key, in: 'path', required: true, schema: { type: 'string' } })),
        ...inQuery.map(({ key, field }) => ({ name: key, in: 'query', schema: schemaOf(field) })),
      ],
      requestBody: hasBody(method) ? json(schemaOf(bodyField ?? { type: method.request })) : undefined,
      responses: {
        200: method.streams
          ? { description: 'One JSON object a line', ...json({ type: 'object', properties: { result } }) }
          : { description: 'Success', ...json(result) },
        default: { description: 'Failure', ...json({ $ref: '#/components/schemas/Error' }) },
      },
    };
  }

  const paths: Record<string, object> = {};
  for (const name of names) {
    const method = methods[name];
    paths[method.path] = { ...paths[method.path], [method.verb.toLowerCase()]: operation(name, method) };
  }
  const schemas: Record<string, object> = { Error: errorSchema };
  for (const type of used) {
    const properties = layoutOf(type).fields.map((field) => [jsonName(field), schemaOf(field)]);
    schemas[type] = { type: 'object', properties: Object.fromEntries(properties) };
  }
  return {
    openapi: '3.0.3',
    info: { title: 'Tiphys', version: about.version },
    servers: [{ url: about.basePath }],
    security: [{ token: [] }],
    paths,
    components: { schemas, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}

function json(schema: object): object {
  return { content: { 'application/json': { schema } } };
}
