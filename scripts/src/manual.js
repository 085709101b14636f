import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from './places.js';

/** @typedef {{ page: string, line: number, language: string, text: string }} CodeBlock */

export function manualPages() {
  return globSync(['*.md', 'docs/*.md'], { cwd: repositoryRoot })
    .sort()
    .map((page) => ({ page, text: readFileSync(join(repositoryRoot, page), 'utf8') }));
}

/** @returns {CodeBlock[]} */
export function codeBlocks() {
  return manualPages().flatMap(({ page, text }) =>
    Array.from(text.matchAll(/^```(\w*)\n(.*?)^```$/gms), ({ 1: language = '', 2: code = '', index }) => ({
      page,
      line: text.slice(0, index).split('\n').length,
      language,
      text: code,
    })),
  );
}

/**
 * The commands of a `console` block, each with the lines that are shown after it.
 * @param {string} text
 */
export function commandsIn(text) {
  return text
    .split(/^\$ /m)
    .slice(1)
    .map((part) => {
      const [command = '', ...shown] = part.trimEnd().split('\n');
      return { command, shown };
    });
}

/**
 * The name under which a reader is to save a block, from its first line.
 * @param {CodeBlock} block
 */
export function fileNameOf({ text }) {
  return /^# (\S+\.yaml)\n/.exec(text)?.[1];
}
