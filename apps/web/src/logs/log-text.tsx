import { Fragment, memo, useLayoutEffect, useRef, type ReactNode } from 'react';
import { Coloured } from './coloured.tsx';
import type { LogTail } from './log-tail.ts';

/** Stays at the end as lines come, unless the reader has scrolled away from it. */
export function LogText({ tail }: { tail: LogTail }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  });
  return (
    <div
      ref={scroller}
      className="scroll log"
      role="log"
      aria-live="off"
      aria-label="Log"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, clientHeight, scrollHeight } }) => {
        isAtEnd.current = scrollTop + clientHeight > scrollHeight - 40;
      }}
    >
      {tail.blocks.map(({ key, lines }) => (
        <Block key={key} lines={lines} count={lines.length} />
      ))}
    </div>
  );
}

/** A block grows in place, so its `count` says when to draw it again. */
const Block = memo(function Block({ lines }: { lines: readonly string[]; count: number }): ReactNode {
  if (!lines.some((line) => line.includes('\u001B'))) return <pre>{`${lines.join('\n')}\n`}</pre>;
  return (
    <pre>
      {lines.map((line, index) => (
        <Fragment key={index}>
          <Coloured line={line} />
          {'\n'}
        </Fragment>
      ))}
    </pre>
  );
});
