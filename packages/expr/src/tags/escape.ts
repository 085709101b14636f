const brace = '{{="{"}}';

/** A text that one substitution turns back into the given one. */
export function escapeTags(text: string): string {
  return text.replaceAll(/\{(?=\{)/g, brace);
}

/** Undoes `escapeTags`, and substitutes nothing else. */
export function withoutEscapes(text: string): string {
  return text.replaceAll(brace, '{');
}
