/**
 * Reports a piece of work on stderr, which leaves stdout to the command's own output.
 * @template T
 * @param {string} title
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function step(title, work) {
  const started = performance.now();
  process.stderr.write(`• ${title} ...\n`);
  const result = await work();
  process.stderr.write(`✓ ${title} (${((performance.now() - started) / 1000).toFixed(1)} s)\n`);
  return result;
}
