import { apiVersion, isRecord, labels, parseJson, type Workflow } from '@tiphys/core';

/** The parts of a workflow that a list returns. The nodes stay in the database. */
export const summaryPaths = [
  'metadata',
  'spec.arguments',
  'spec.suspend',
  'spec.workflowTemplateRef',
  'status.phase',
  'status.startedAt',
  'status.finishedAt',
  'status.message',
  'status.progress',
  'status.estimatedDuration',
  'status.resourcesDuration',
];

/** JSON that both databases accept: half of a surrogate pair, which they refuse, becomes U+FFFD. */
export function storableJson(value: unknown): string {
  return JSON.stringify(value).replaceAll(/\\(?:\\|ud[89a-f]..)/g, (found) => (found === '\\\\' ? found : '\\ufffd'));
}

/** A workflow as the archive holds it and hands it out. */
export function asRecord(workflow: Workflow): Workflow {
  const { managedFields: _, ...metadata } = workflow.metadata;
  const marked = { ...metadata.labels, [labels.archivingStatus]: 'Persisted' };
  return { ...workflow, apiVersion, kind: 'Workflow', metadata: { ...metadata, labels: marked } };
}

export function readRecord(json: string): Workflow {
  return asRecord(parseJson(json) as Workflow);
}

/** Puts a workflow together from the values at `summaryPaths`. */
export function readSummary(json: string): Workflow {
  const values = parseJson(json) as unknown[];
  const summary: Record<string, unknown> = { spec: {}, status: {} };
  for (const [index, path] of summaryPaths.entries()) {
    const [section = '', field] = path.split('.');
    const parent = field ? summary[section] : summary;
    if (values[index] !== null && isRecord(parent)) parent[field ?? section] = values[index];
  }
  return asRecord(summary as unknown as Workflow);
}
