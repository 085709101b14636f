import { decode, formatProblems, messageOf, parseJson, type Schema } from '@tiphys/core';
import { invalid } from '../errors.ts';

/** The body of a route that has no gRPC form. */
export function readBodyAs<T>(schema: Schema<T>, body: unknown): T {
  const { value, problems } = decode(schema, readJson(body) ?? {});
  if (problems.length > 0) throw invalid(formatProblems(problems));
  return value;
}

/** The value in a request's body. An empty body has none. */
export function readJson(body: unknown): unknown {
  const text = Buffer.isBuffer(body) ? new TextDecoder().decode(body).trim() : '';
  try {
    return text === '' ? undefined : parseJson(text);
  } catch (error) {
    throw invalid(`The body is not valid JSON: ${messageOf(error)}`);
  }
}
