import { stripVTControlCharacters } from 'node:util';
import { parseTime } from '@tiphys/core';

/** Names and messages come from workflows and their containers, and must not be able to steer the terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll(/\p{Cc}+/gu, ' ')
    .trim();
}

/** Such as `42s`, `3m05s` or `2h07m`, or nothing before the start. */
export function elapsed(span: { startedAt?: string; finishedAt?: string }, now: number): string {
  const startedAt = parseTime(span.startedAt);
  if (startedAt === undefined) return '';
  const seconds = Math.max(0, Math.floor(((parseTime(span.finishedAt) ?? now) - startedAt) / 1000));
  const minutes = Math.floor(seconds / 60);
  const twoDigits = (value: number): string => String(value % 60).padStart(2, '0');
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m${twoDigits(seconds)}s` : `${Math.floor(minutes / 60)}h${twoDigits(minutes)}m`;
}

export function counted(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

/** For an element's text or an attribute. XML has no way to write a control character. */
export function escapeXml(text: string): string {
  return text
    .replaceAll(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ')
    .replaceAll(/[<>&"']/g, (sign) => `&#${sign.codePointAt(0)};`);
}
