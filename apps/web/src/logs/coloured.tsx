import Anser from 'anser';
import type { CSSProperties, ReactNode } from 'react';
import stripAnsi from 'strip-ansi';

/** More pieces than this would slow the page, and such a line is shown plain. */
const mostPieces = 200;

/** A line in the colours that its codes give it. Every other escape sequence is dropped. */
export function Coloured({ line }: { line: string }): ReactNode {
  const pieces = Anser.ansiToJson(line, { use_classes: true, remove_empty: true, hyperlinks: true });
  if (pieces.length > mostPieces) return stripAnsi(line);
  return pieces.map((piece, index) => (
    <span key={index} style={styleOf(piece)}>
      {stripAnsi(piece.content)}
    </span>
  ));
}

function styleOf({ fg, bg, fg_truecolor, bg_truecolor, decorations }: Anser.AnserJsonEntry): CSSProperties {
  const [colour, behind] = [colourOf(fg, fg_truecolor), colourOf(bg, bg_truecolor)];
  return {
    color: colour,
    // Only a tint, so that the text can be read in both themes.
    background: behind && `color-mix(in srgb, ${behind} 22%, transparent)`,
    fontWeight: decorations.includes('bold') ? 700 : undefined,
    fontStyle: decorations.includes('italic') ? 'italic' : undefined,
    opacity: decorations.includes('dim') ? 0.7 : undefined,
    textDecoration: decorations.includes('underline') ? 'underline' : undefined,
  };
}

/** The theme gives the sixteen named colours. Any other keeps its hue, at a lightness that stands out from the page. */
function colourOf(name: string | null, exact: string | null): string | undefined {
  if (!name) return undefined;
  const index = /^ansi-palette-(\d+)$/.exec(name)?.[1];
  const rgb = index ? Anser.ansiToJson(`\u001B[38;5;${index}m.`).at(-1)?.fg : name === 'ansi-truecolor' && exact;
  if (!rgb) return `var(--${name.replace('bright-', '')})`;
  return `light-dark(oklch(from rgb(${rgb}) min(l, 0.55) c h), oklch(from rgb(${rgb}) max(l, 0.7) c h))`;
}
