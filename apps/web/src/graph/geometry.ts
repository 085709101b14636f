import { own } from '@tiphys/core';
import type { Viewport } from '../ui/viewport.ts';
import type { Place } from './layout.ts';

const grid = 200;

/** A little more than the view. It moves in steps, so that most frames of a pan draw nothing anew. */
export function surroundingsOf({ left, top, width, height }: Viewport): Viewport {
  const start = (edge: number): number => Math.floor(edge / grid - 0.5) * grid;
  const length = (size: number): number => Math.ceil(size / grid + 2) * grid;
  return { left: start(left), top: start(top), width: length(width), height: length(height) };
}

export function isWithin({ x, y, width, height }: Place, view: Viewport): boolean {
  return overlaps(view, x - width / 2, x + width / 2, y, y + height);
}

function overlaps(view: Viewport, left: number, right: number, top: number, bottom: number): boolean {
  return right >= view.left && left <= view.left + view.width && bottom >= view.top && top <= view.top + view.height;
}

/** More than this are one grey band, and slow to draw. */
const mostPassingEdges = 500;

/** The edges that can be seen, as the data of one SVG path. */
export function edgesWithin(places: readonly Place[], view: Viewport): string {
  const parts: string[] = [];
  let passing = 0;
  for (const to of places) {
    const endsInView = isWithin(to, view);
    // An edge goes on through a waypoint or a junction.
    if (endsInView && !isDrawnAsBox(to)) parts.push(`M${to.x} ${to.y}v${to.height}`);
    for (const [index, from] of to.above.entries()) {
      const top = from.y + from.height;
      if (!overlaps(view, Math.min(from.x, to.x), Math.max(from.x, to.x), top, to.y)) continue;
      const isNeeded = (endsInView && index < mostPassingEdges) || (to.above.length > 1 && isWithin(from, view));
      if (!isNeeded && passing++ >= mostPassingEdges) continue;
      const middle = (top + to.y) / 2;
      parts.push(`M${from.x} ${top}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${to.y}`);
    }
  }
  return parts.join('');
}

export function isDrawnAsBox({ box }: Place): boolean {
  return box !== undefined && box.kind !== 'junction';
}

const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] } as const;

/** The box that an arrow key leads to: the next in the row, or the nearest in the next row. */
export function neighbourOf(places: readonly Place[], from: Place, key: string): Place | undefined {
  const [dx, dy] = own(directions, key) ?? [0, 0];
  const isAhead = ({ x, y }: Place): boolean => (dy ? (y - from.y) * dy > 0 : y === from.y && (x - from.x) * dx > 0);
  const nearer = (a: Place, b: Place): number =>
    Math.abs(a.y - from.y) - Math.abs(b.y - from.y) || Math.abs(a.x - from.x) - Math.abs(b.x - from.x);
  return places.filter((place) => isDrawnAsBox(place) && isAhead(place)).sort(nearer)[0];
}
