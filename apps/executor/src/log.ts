/** One line of JSON, as the other Tiphys programs write. A logging library would add to the start of every step. */
export function log(msg: string, fields: Record<string, unknown> = {}): void {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), msg, ...fields })}\n`);
}
