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
