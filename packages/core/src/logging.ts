export const logLevels = ['debug', 'info', 'warn', 'error'] as const;

export interface LogSettings {
  level: string;
  format: 'json' | 'text';
}

/** The variables by which the controller hands its settings on to executors and agents. Defaults go without saying. */
export function logVariables({ level, format }: LogSettings): Record<string, string> {
  return { ...(level !== 'info' && { ARGO_LOGLEVEL: level }), ...(format !== 'json' && { ARGO_LOG_FORMAT: format }) };
}

export function logSettingsIn(env: Readonly<Record<string, string | undefined>>): LogSettings {
  const level = logLevels.find((known) => known === env.ARGO_LOGLEVEL) ?? 'info';
  return { level, format: env.ARGO_LOG_FORMAT === 'text' ? 'text' : 'json' };
}

/** A log line as `key=value` pairs. Quoting keeps a user's text from ending the line or forging a field. */
export function logfmt({ time, level, msg, ...fields }: Record<string, unknown>): string {
  const pairs = Object.entries({ time, level, msg, ...fields })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => {
      const text = typeof value === 'string' ? value : JSON.stringify(value);
      return `${key}=${/^[\w.:/@+-]+$/.test(text) ? text : JSON.stringify(text)}`;
    });
  return `${pairs.join(' ')}\n`;
}
