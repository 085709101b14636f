// Task results in the form that Argo's executor writes. That of format version 1 wrote the same, and an annotation.
import { decode, labels, outputsSchema, type WorkflowTaskResult } from '@tiphys/core';
import { reportAnnotation, type Report } from '@tiphys/step-protocol';
import { readUntrusted } from '../pod/facts.ts';
import { reportSchema } from '../pod/report.ts';

/** The report in the task result of a pod that has no key. Undefined while that holds only progress. */
export function readUnsignedResult(result: WorkflowTaskResult | undefined): Report | undefined {
  if (result?.metadata.labels?.[labels.outputsReported] !== 'true') return undefined;
  // Argo's executor writes the outputs alone.
  const report = readUntrusted(reportSchema, result.metadata.annotations?.[reportAnnotation] ?? '{}');
  const { value: outputs, problems } = decode(outputsSchema, result.outputs ?? {});
  if (!report || problems.length > 0) return { error: "the step's WorkflowTaskResult is malformed" };
  return { ...report, outputs, progress: result.progress };
}
