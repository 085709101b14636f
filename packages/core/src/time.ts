/** RFC 3339 in whole seconds, as Kubernetes stores times. */
export function formatTime(epochMs: number): string {
  return `${new Date(epochMs).toISOString().slice(0, 19)}Z`;
}

export function parseTime(text: string | null | undefined): number | undefined {
  const epochMs = text ? Date.parse(text) : Number.NaN;
  return Number.isNaN(epochMs) ? undefined : epochMs;
}

const unitMs: Record<string, number> = { ns: 1e-6, us: 1e-3, µs: 1e-3, μs: 1e-3, ms: 1, s: 1e3, m: 6e4, h: 3.6e6 };
const durationPart = /(\d{1,19}(?:\.\d{0,19})?|\.\d{1,19})(ns|us|µs|μs|ms|s|m|h)/gy;

export class DurationError extends Error {
  override readonly name = 'DurationError';
  constructor(text: string) {
    super(`invalid duration "${text}". Give seconds, or a duration such as "90s", "2m30s" or "1h".`);
  }
}

/** A Go duration, or a bare number of seconds, in milliseconds. */
export function parseDuration(text: string | number): number {
  const given = String(text).trim();
  if (/^[+-]?\d{1,15}$/.test(given)) return Number(given) * 1000;
  const unsigned = given.replace(/^[+-]/, '');
  let total = 0;
  let read = 0;
  for (const [part, amount, unit = ''] of unsigned.matchAll(durationPart)) {
    total += Number(amount) * (unitMs[unit] ?? 0);
    read += part.length;
  }
  if (read === 0 || read < unsigned.length) throw new DurationError(given);
  return given.startsWith('-') ? -total : total;
}
