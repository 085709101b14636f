import { cronWorkflowSchema, decode, formatProblems, goProblems, parseTime, type CronWorkflow } from '@tiphys/core';
import { evaluateCondition, evaluateWhen, substitute, variablesOf, type Environment } from '@tiphys/expr';
import { validate } from '@tiphys/spec';
import { seededRandom } from '../scope/random.ts';

/** The CronWorkflow in its checked form, or why it cannot be scheduled. */
export function readCron({ metadata, spec, status }: CronWorkflow): { cron: CronWorkflow; fault?: string } {
  const { name, generateName } = metadata;
  const decoded = decode(cronWorkflowSchema, { kind: 'CronWorkflow', metadata: { name, generateName }, spec });
  const { value: readable } = decode(cronWorkflowSchema, { metadata: {}, spec: { workflowSpec: {} }, status });
  const cron = { ...decoded.value, metadata, status: readable.status };
  // A child is a copy of the spec, and would fail the list of its namespace.
  decoded.problems.push(...goProblems(cronWorkflowSchema, { spec: cron.spec }));
  if (decoded.problems.length > 0) return { cron, fault: formatProblems(decoded.problems) };

  // A template may be created or mended before the next slot, so a workflow that needs one is checked when it starts.
  let needsTemplates = false;
  const found = validate(cron, { getTemplate: () => void (needsTemplates = true) });
  const problems = found.filter(({ path }) => !needsTemplates || path[1] !== 'workflowSpec');
  return { cron, fault: problems.length > 0 ? formatProblems(problems) : undefined };
}

export function whenHolds(cron: CronWorkflow, now: number): boolean {
  return !cron.spec.when || evaluateWhen(substitute(cron.spec.when, environmentOf(cron, now)));
}

export function shouldStop(cron: CronWorkflow, now: number): boolean {
  const expression = cron.spec.stopStrategy?.expression;
  return expression !== undefined && evaluateCondition(expression, environmentOf(cron, now));
}

function environmentOf({ metadata, status }: CronWorkflow, now: number): Environment {
  const last = parseTime(status?.lastScheduledTime);
  const maps = (['labels', 'annotations'] as const).flatMap((field): [string, string][] => [
    [`cronworkflow.${field}.json`, JSON.stringify(metadata[field] ?? {})],
    ...Object.entries(metadata[field] ?? {}).map(([key, value]): [string, string] => [
      `cronworkflow.${field}.${key}`,
      value,
    ]),
  ]);
  const variables = variablesOf({
    ...Object.fromEntries(maps),
    'cronworkflow.name': metadata.name,
    'cronworkflow.namespace': metadata.namespace,
    'cronworkflow.lastScheduledTime': last === undefined ? null : new Date(last),
    'cronworkflow.succeeded': status?.succeeded ?? 0,
    'cronworkflow.failed': status?.failed ?? 0,
  });
  return { variables, now: () => now, random: seededRandom(`${metadata.uid}/${now}`), budget: undefined };
}
