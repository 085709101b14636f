import { structuredPatch } from 'diff';
import { useMemo, type ReactNode } from 'react';

/** The lines in which two texts differ, each with a few around it. */
export function TextDifference({ from, to }: { from: string; to: string }): ReactNode {
  const lines = useMemo(() => {
    const patch = structuredPatch('', '', from, to, '', '', { context: 3, maxEditLength: 2000 });
    const marked = (mark: string, text: string): string[] =>
      text
        .trimEnd()
        .split('\n')
        .map((line) => mark + line);
    if (!patch) return [...marked('-', from), ...marked('+', to)];
    return patch.hunks.flatMap((hunk, index) => (index > 0 ? [' …', ...hunk.lines] : hunk.lines));
  }, [from, to]);
  return (
    <pre className="difference" tabIndex={0}>
      {lines.map((line, index) => {
        const Line = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'span';
        return <Line key={index}>{`${line[0]} ${line.slice(1)}\n`}</Line>;
      })}
    </pre>
  );
}
