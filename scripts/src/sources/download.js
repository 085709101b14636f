import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

const attempts = 4;

/**
 * @param {string} url
 * @param {string} [sha256] What the content must hash to.
 * @returns {Promise<Buffer>}
 */
export async function download(url, sha256) {
  for (let attempt = 1; ; attempt++) {
    try {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      const content = Buffer.from(await response.arrayBuffer());
      if (sha256 && createHash('sha256').update(content).digest('hex') !== sha256) throw new Error('wrong checksum');
      return content;
    } catch (error) {
      const { message, cause } = /** @type {Error & { cause?: Error }} */ (error);
      if (attempt === attempts)
        throw new Error(`Could not download ${url}: ${cause?.message ?? message}`, { cause: error });
      await sleep(attempt * 500);
    }
  }
}
