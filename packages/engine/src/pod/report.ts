import { inflateRawSync } from 'node:zlib';
import { outputsSchema, schemas, type Schema, type WorkflowTaskResult } from '@tiphys/core';
import {
  digestOf,
  largestReport,
  signatureAnnotation,
  signatureOf,
  type Ending,
  type Report,
} from '@tiphys/step-protocol';
import { readUntrusted } from './facts.ts';

const { flag, integer, list, struct, text, word } = schemas;

export const reportSchema: Schema<Report> = struct({
  outputs: outputsSchema,
  progress: text,
  exits: list(struct({ detail: text }, { container: text, code: integer, ending: word<Ending>() })),
  error: text,
  misfit: struct({ architecture: text }),
  isInterim: flag,
  unsaved: list(text),
  resultLeftOut: text,
  digests: list(text),
  inTaskResult: flag,
});

/** The report in a frame. Undefined unless the frame is whole. The tail of an earlier, longer one may follow it. */
export function readFrame(message = ''): Report | undefined {
  const [head, encoding, length] = /^tiphys\/1 (json|deflate) (\d{1,9}) /.exec(message) ?? [];
  if (!head) return undefined;
  const bytes = Buffer.from(message);
  const end = head.length + Number(length);
  if (bytes.toString('utf8', end, end + ' end'.length) !== ' end') return undefined;
  const body = bytes.toString('utf8', head.length, end);
  return readUntrusted(reportSchema, encoding === 'json' ? body : inflate(body));
}

function inflate(base64: string): string | undefined {
  try {
    return inflateRawSync(Buffer.from(base64, 'base64'), { maxOutputLength: largestReport }).toString();
  } catch {
    return undefined;
  }
}

/** The report in a task result, if the holder of the key wrote it. Nothing else in the object is believed. */
export function readSignedResult(
  result: WorkflowTaskResult | undefined,
  key: string,
): { report: Report; digest: string } | undefined {
  const { message, metadata } = result ?? {};
  if (typeof message !== 'string' || metadata?.annotations?.[signatureAnnotation] !== signatureOf(message, key))
    return undefined;
  const report = readFrame(message);
  return report && { report, digest: digestOf(message) };
}
