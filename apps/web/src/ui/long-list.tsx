import { useRef, type KeyboardEvent, type ReactNode } from 'react';
import { useViewport } from './viewport.ts';

const rowHeight = 28;
/** Rows beyond the edge, so that the focus always has a next one to go to. */
const margin = 10;

interface LongListProps<T> {
  label: string;
  items: readonly T[];
  children: (item: T) => ReactNode;
}

/** A list of any length, of which only the rows in view are drawn. Each row holds a button. */
export function LongList<T>({ label, items, children }: LongListProps<T>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { top, height } = useViewport(scroller);
  const first = Math.max(0, Math.floor(top / rowHeight) - margin);
  const shown = items.slice(first, Math.ceil((top + height) / rowHeight) + margin);
  return (
    <div ref={scroller} className="scroll long-list">
      <ul aria-label={label} style={{ height: items.length * rowHeight, paddingTop: first * rowHeight }}>
        {shown.map((item, index) => (
          <li
            key={first + index}
            style={{ height: rowHeight }}
            aria-posinset={first + index + 1}
            aria-setsize={items.length}
            onKeyDown={moveFocus}
          >
            {children(item)}
          </li>
        ))}
      </ul>
    </div>
  );
}

function moveFocus(event: KeyboardEvent): void {
  const { key, currentTarget: row } = event;
  if (key !== 'ArrowDown' && key !== 'ArrowUp') return;
  event.preventDefault();
  const next = key === 'ArrowDown' ? row.nextElementSibling : row.previousElementSibling;
  next?.querySelector<HTMLElement>('button:last-of-type')?.focus();
}
