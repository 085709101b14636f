/**
 * Whether one resource version of an object comes before another. The API server's own are increasing integers; those
 * of an aggregated API may be anything, and then neither counts as older.
 */
export function isOlderVersion(version: string | undefined, than: string | undefined): boolean {
  if (!/^\d+$/.test(version ?? '') || !/^\d+$/.test(than ?? '')) return false;
  return BigInt(version ?? 0) < BigInt(than ?? 0);
}
