import { StepSecrets } from '@tiphys/core';
import type { ExecutorStep, Report } from '@tiphys/step-protocol';

export function secretsOf({ secrets = [] }: Pick<ExecutorStep, 'secrets'>): StepSecrets {
  return new StepSecrets(new Map(secrets.map((marker) => [marker, process.env[marker] ?? ''])));
}

/** The report with no secret in anything that the step's commands can have written. */
export function maskedReport(report: Report, step: Pick<ExecutorStep, 'secrets'>): Report {
  if (!step.secrets) return report;
  const secrets = secretsOf(step);
  const { outputs, exits, error } = report;
  return {
    ...report,
    error: secrets.mask(error),
    exits: exits?.map((exit) => ({ ...exit, detail: secrets.mask(exit.detail) })),
    outputs: outputs && {
      ...outputs,
      result: secrets.mask(outputs.result),
      parameters: outputs.parameters?.map((parameter) => ({ ...parameter, value: secrets.mask(parameter.value) })),
    },
  };
}
