const pad = (value: number, width = 2): string => String(value).padStart(width, '0');
const named = (options: Intl.DateTimeFormatOptions) => (date: Date) =>
  date.toLocaleString('en-US', { ...options, timeZone: 'UTC' });
const dayOfYear = (date: Date): number => Math.floor((+date - Date.UTC(date.getUTCFullYear(), 0, 0)) / 86_400_000);

/** The format characters of `workflow.creationTimestamp.<c>`, in UTC. */
export const strftime: Readonly<Record<string, (date: Date) => string>> = {
  Y: (date) => String(date.getUTCFullYear()),
  y: (date) => pad(date.getUTCFullYear() % 100),
  m: (date) => pad(date.getUTCMonth() + 1),
  d: (date) => pad(date.getUTCDate()),
  H: (date) => pad(date.getUTCHours()),
  I: (date) => pad(date.getUTCHours() % 12 || 12),
  M: (date) => pad(date.getUTCMinutes()),
  S: (date) => pad(date.getUTCSeconds()),
  L: () => '.000',
  j: (date) => pad(dayOfYear(date), 3),
  p: (date) => (date.getUTCHours() < 12 ? 'AM' : 'PM'),
  s: (date) => String(Math.floor(+date / 1000)),
  F: (date) => date.toISOString().slice(0, 10),
  T: (date) => date.toISOString().slice(11, 19),
  A: named({ weekday: 'long' }),
  a: named({ weekday: 'short' }),
  B: named({ month: 'long' }),
  b: named({ month: 'short' }),
  Z: () => 'UTC',
  z: () => '+0000',
};
