import { messageOf, parseJson } from '@tiphys/core';
import { invalid } from '../errors.ts';

/** The value in a request's body. An empty body has none. */
export function readJson(body: unknown): unknown {
  const text = Buffer.isBuffer(body) ? new TextDecoder().decode(body).trim() : '';
  try {
    return text === '' ? undefined : parseJson(text);
  } catch (error) {
    throw invalid(`The body is not valid JSON: ${messageOf(error)}`);
  }
}
