import { logfmt, logLevels, logSettingsIn } from '@tiphys/core';

type Level = (typeof logLevels)[number];

const { level: least, format } = logSettingsIn(process.env);
const shown = new Set(logLevels.slice(logLevels.findIndex((level) => level === least)));

/** One line, as the other Tiphys programs write. A logging library would add to the start of every step. */
export function log(msg: string, fields: Record<string, unknown> = {}, level: Level = 'info'): void {
  if (!shown.has(level)) return;
  const line = { level, time: new Date().toISOString(), msg, ...fields };
  process.stderr.write(format === 'text' ? logfmt(line) : `${JSON.stringify(line)}\n`);
}
