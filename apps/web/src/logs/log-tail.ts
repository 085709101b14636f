import stripAnsi from 'strip-ansi';

export const mostLines = 10_000;
const mostCharacters = 4_000_000;
const longestLine = 20_000;
const blockLines = 100;

export interface Block {
  /** Stays the same as older blocks are dropped. */
  key: number;
  lines: string[];
}

/** The end of a log, within bounds. It is kept in blocks, so that a new line changes one small part of the page. */
export class LogTail {
  readonly blocks: Block[] = [];
  #added = 0;
  #characters = 0;

  /** Whether the log may have begun earlier. The server is asked for one line more than `mostLines`. */
  get isCut(): boolean {
    return this.#added > mostLines || (this.blocks[0]?.key ?? 0) > 0;
  }

  add(content: string, prefix = ''): void {
    const line = prefix + displayed(content);
    if (this.#added % blockLines === 0) this.blocks.push({ key: this.#added, lines: [] });
    this.blocks.at(-1)?.lines.push(line);
    this.#added++;
    this.#characters += line.length;
    while (this.blocks.length > mostLines / blockLines + 1 || this.#characters > mostCharacters) {
      for (const { length } of this.blocks.shift()?.lines ?? []) this.#characters -= length;
    }
  }
}

/** Whether a line holds the text, as a reader sees the line. */
export function holds(content: string, text: string): boolean {
  return stripAnsi(content).toLowerCase().includes(text.toLowerCase());
}

/** What a terminal would be left showing: the last state of a progress bar. Colour codes stay. */
function displayed(content: string): string {
  const last = content.split('\r').findLast(Boolean) ?? '';
  if (last.length <= longestLine) return last;
  return `${last.slice(0, longestLine)}\u001B[0m [… ${last.length - longestLine} more characters. Download the log to see them.]`;
}
