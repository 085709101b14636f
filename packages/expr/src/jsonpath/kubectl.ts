import { metered, spend, spendOnText } from '../budget.ts';
import { cached } from '../cache.ts';
import { Cursor } from '../cursor.ts';
import type { Datum } from '../data/datum.ts';
import { datumToText, importValue } from '../data/value.ts';
import { located } from '../errors.ts';
import { displayFloat } from '../go/display.ts';
import { readPath, readQuoted } from './path.ts';
import { type Path, select } from './select.ts';

type Piece = string | { readonly path: Path; readonly body?: readonly Piece[] };

const parseTemplate = cached((template): readonly Piece[] => readPieces(new Cursor(template), false));

/** What `kubectl get -o jsonpath=TEMPLATE` prints for a value. A missing key prints nothing. Throws `ExpressionError`. */
export function kubectlJsonPath(template: string, value: unknown): string {
  const pieces = parseTemplate(template);
  try {
    return metered(undefined, () => {
      const root = importValue(value);
      return render(pieces, root, root);
    });
  } catch (error) {
    throw located(error, template, 0);
  }
}

/** Throws `ExpressionError` if the template does not parse. */
export function checkKubectlJsonPath(template: string): void {
  parseTemplate(template);
}

/** As in kubectl, a `range` without an `{end}` reaches to the end of the template. */
function readPieces(cursor: Cursor, inRange: boolean): Piece[] {
  const pieces: Piece[] = [];
  for (;;) {
    pieces.push(cursor.match(/[^{]*/y) ?? '');
    const at = cursor.offset;
    if (!cursor.take('{')) return pieces;
    if (cursor.skipSpace().match(/end\s*\}/y)) {
      if (inRange) return pieces;
      throw cursor.error('{end} has no {range}', at);
    }
    const isRange = cursor.match(/range\b\s*/y) !== undefined;
    const action = (isRange ? undefined : readQuoted(cursor)) ?? readPath(cursor);
    cursor.expect('}');
    if (typeof action === 'string') pieces.push(action);
    else pieces.push({ path: action, body: isRange ? cursor.nested(() => readPieces(cursor, true)) : undefined });
  }
}

function render(pieces: readonly Piece[], current: Datum, root: Datum): string {
  spend(pieces.length);
  const rendered = pieces.map((piece) => {
    if (typeof piece === 'string') return piece;
    const { path, body } = piece;
    const found = select(path, current, root);
    return body ? found.map((item) => render(body, item, root)).join('') : found.map(print).join(' ');
  });
  const text = rendered.join('');
  spendOnText(text.length);
  return text;
}

function print(value: Datum): string {
  return typeof value === 'number' ? displayFloat(value) : datumToText(value);
}
