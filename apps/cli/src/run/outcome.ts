import { styleText } from 'node:util';
import type { Workflow } from '@tiphys/core';
import { elapsed, printable } from '../view/text.ts';

export const exitCodes = { succeeded: 0, failed: 1, interrupted: 130 };

export function describeOutcome({ status = {} }: Workflow): string {
  const phase = styleText(['bold', status.phase === 'Succeeded' ? 'green' : 'red'], status.phase ?? '');
  const message = status.message ? `: ${printable(status.message)}` : '';
  return `${phase} after ${elapsed(status, Date.now()) || '0s'}${message}`;
}
