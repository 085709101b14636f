import { Composer, CST, type Document, isCollection, isScalar, Lexer, type LineCounter, Parser, visit } from 'yaml';
import { limits } from './limits.ts';

/** In double quotes, kubectl reads `\'` as a quote. Spaces after the text keep later positions as they are. */
function* withoutQuoteEscapes(lexemes: Iterable<string>): Generator<string> {
  let previous = '';
  for (const lexeme of lexemes) {
    const isQuoted = lexeme.startsWith('"') && previous !== CST.SCALAR;
    const text = isQuoted ? lexeme.replaceAll(/\\[^]/g, (escape) => (escape[1] === "'" ? "'" : escape)) : lexeme;
    yield text;
    if (text !== lexeme) yield ' '.repeat(lexeme.length - text.length);
    previous = lexeme;
  }
}

/** Only the first error is reported. `keepsError` and the lexer's `anyFlowIndent` come from patches/yaml@*.patch. */
function firstErrorComposer(): Composer {
  let hasFailed = false;
  function keepsError(message: string, isWarning: boolean): boolean {
    // kubectl takes a comment right after a quote, a bracket or a block's mark.
    if (hasFailed || isWarning || message.startsWith('Comments must be separated')) return false;
    return (hasFailed = true);
  }
  return new Composer({ schema: 'failsafe', uniqueKeys: false, keepsError });
}

/** Scalars are left as text, and repeated keys are left in. The library recurses without a limit, so `tooDeep` ends it. */
export function parseDocuments(
  text: string,
  lines: LineCounter,
  tooDeep: (offset: number) => never,
): Document.Parsed[] {
  // A lone carriage return ends a line in YAML, but not to the library.
  const withLineFeeds = text.replaceAll(/\r(?!\n)/g, '\n');
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let hasStrayToken = false;
  function* tokens(): ReturnType<Parser['end']> {
    for (const lexeme of withoutQuoteEscapes(new Lexer({ anyFlowIndent: true }).lex(withLineFeeds))) {
      for (const token of parser.next(lexeme)) {
        // These become errors without passing the composer's handler.
        if (token.type !== 'error' || !hasStrayToken) yield token;
        hasStrayToken ||= token.type === 'error';
      }
      // The stack also holds the document and a scalar.
      if (parser.stack.length > limits.documentDepth + 2) tooDeep(parser.offset);
    }
    yield* parser.end();
  }
  return [...firstErrorComposer().compose(tokens())];
}

/** A quote or bracket that was left open shows as an error further down, so this says where the nearest one opens. */
export function describeOpening(document: Document, offset: number, lines: LineCounter): string {
  const lineOf = (at: number): number => lines.linePos(at).line;
  let hint = '';
  visit(document, {
    Node(_key, node) {
      const [start = 0, end = 0] = node.range ?? [];
      if (start > offset || lineOf(end) < lineOf(offset) || lineOf(start) === lineOf(end)) return visit.SKIP;
      const opening =
        isScalar(node) && node.type?.startsWith('QUOTE') ? 'quote' : isCollection(node) && node.flow && 'bracket';
      if (opening) hint = `. Check that the ${opening} on line ${lineOf(start)} is closed.`;
      return undefined;
    },
  });
  return hint;
}

/** Text pasted from a web page often has these, and they look like spaces. */
export function describeNoBreakSpace(text: string, offset: number): string {
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1);
  return line.includes('\u00a0') ? '. This line has a no-break space (U+00A0); replace it with a plain space.' : '';
}
