const units = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
  ['s', 1],
] as const;

/** Such as `2h 5m`. Stored times are in whole seconds, so less than one is not known more exactly. */
export function formatSpan(ms: number, parts = 2): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const first = units.findIndex(([, size]) => seconds >= size);
  if (first < 0) return '<1s';
  return units
    .map(([unit, size], index) => [Math.floor((seconds % (units[index - 1]?.[1] ?? Infinity)) / size), unit] as const)
    .slice(first, first + parts)
    .flatMap(([amount, unit]) => (amount > 0 ? `${amount}${unit}` : []))
    .join(' ');
}

export function formatRelative(time: number, now: number): string {
  if (Math.abs(time - now) < 5000) return 'just now';
  return time > now ? `in ${formatSpan(time - now)}` : `${formatSpan(now - time, 1)} ago`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 3);
  return `${Number((bytes / 1024 ** power).toPrecision(power > 0 ? 3 : 4))} ${['B', 'KiB', 'MiB', 'GiB'][power]}`;
}
