import { inflateRawSync } from 'node:zlib';
import { decode, labels, outputsSchema, schemas, type Schema, type WorkflowTaskResult } from '@tiphys/core';
import { findingsSchema, readUntrusted } from './facts.ts';
import { reportAnnotation, type Ending, type Report } from './protocol.ts';

const { flag, integer, list, struct, text, word } = schemas;

const reportSchema: Schema<Report> = struct({
  outputs: outputsSchema,
  progress: text,
  exits: list(struct({ detail: text }, { container: text, code: integer, ending: word<Ending>() })),
  error: text,
  misfit: findingsSchema,
  inTaskResult: flag,
});

const largestInflated = 4 * 1024 * 1024;

/** The report in a termination message. Undefined unless the frame is whole. */
export function readFrame(message: string | undefined): Report | undefined {
  const [, encoding, bytes, body = ''] = /^tiphys\/1 (json|deflate) (\d+) (.*) end$/s.exec(message ?? '') ?? [];
  if (Buffer.byteLength(body) !== Number(bytes)) return undefined;
  return readUntrusted(reportSchema, encoding === 'json' ? body : inflate(body));
}

function inflate(base64: string): string | undefined {
  try {
    return inflateRawSync(Buffer.from(base64, 'base64'), { maxOutputLength: largestInflated }).toString();
  } catch {
    return undefined;
  }
}

/** The report in a task result. Undefined while that holds only progress. */
export function readTaskResult(result: WorkflowTaskResult | undefined): Report | undefined {
  if (result?.metadata.labels?.[labels.outputsReported] !== 'true') return undefined;
  // Argo's executor writes the outputs alone.
  const report = readUntrusted(reportSchema, result.metadata.annotations?.[reportAnnotation] ?? '{}');
  const { value: outputs, problems } = decode(outputsSchema, result.outputs ?? {});
  if (!report || problems.length > 0) return { error: "the step's WorkflowTaskResult is malformed" };
  return { ...report, outputs, progress: result.progress };
}
