import type { Box, Picture } from './picture.ts';

/** A box, or a point that an edge passes through. `x` is its middle, and `y` its top. */
export interface Place {
  box?: Box;
  x: number;
  y: number;
  width: number;
  height: number;
  /** Where its edges come from. */
  above: Place[];
}

export interface Layout {
  /** Row by row, from left to right. */
  places: Place[];
  width: number;
  height: number;
}

const boxSize = { width: 184, height: 46 };
const gap = { x: 18, y: 36 };
const margin = 28;
/** Long edges go around boxes until this many points are spent on that, and straight from then on. */
const mostWaypoints = 20_000;

/**
 * A layered layout in one pass from the top: each box lies as near as it can to the middle of those that lead to it.
 * So it takes little more than linear time, and steps that a running workflow adds do not reorder the rows above them.
 */
export function layOut({ boxes, next }: Picture): Layout {
  const depths = depthsOf(next);
  // An artifact from outside lies just above its first reader, and not at the top.
  for (const box of boxes.values()) {
    if (box.kind !== 'artifact' || box.side !== 'inputs') continue;
    depths.set(box.id, Math.min(...Array.from(next.get(box.id) ?? [], (id) => depths.get(id) ?? 1)) - 1);
  }
  const rows: Place[][] = [];
  function place(depth: number, box?: Box): Place {
    const size = box && box.kind !== 'junction' ? boxSize : { width: 8, height: 8 };
    const made = { box, x: 0, y: 0, ...size, above: [] };
    (rows[depth] ??= []).push(made);
    return made;
  }
  const placeOf = new Map(Array.from(boxes, ([id, box]) => [id, place(depths.get(id) ?? 0, box)]));

  let waypoints = 0;
  for (const [from, targets] of next) {
    for (const to of targets) {
      const [first = 0, last = 0] = [depths.get(from), depths.get(to)];
      let end = placeOf.get(from);
      if (!end || last <= first) continue;
      for (let depth = first + 1; depth < last && waypoints++ < mostWaypoints; depth++) {
        end = Object.assign(place(depth), { above: [end] });
      }
      placeOf.get(to)?.above.push(end);
    }
  }

  let y = margin;
  for (const row of rows.filter(Boolean)) {
    arrange(row);
    const height = row.reduce((tallest, each) => Math.max(tallest, each.height), 0);
    for (const each of row) Object.assign(each, { y, height });
    y += height + gap.y;
  }
  const places = rows.flat();
  const left = places.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity);
  for (const each of places) each.x += margin - left;
  const right = places.reduce((most, { x, width }) => Math.max(most, x + width / 2), 0);
  return { places, width: right + margin, height: y - gap.y + margin };
}

/** The length of the longest path to each box. One on a cycle keeps what it had when the walk stopped. */
function depthsOf(next: Picture['next']): Map<string, number> {
  const waitsFor = new Map<string, number>();
  for (const targets of next.values()) for (const id of targets) waitsFor.set(id, (waitsFor.get(id) ?? 0) + 1);
  const depths = new Map<string, number>();
  const ready = [...next.keys()].filter((id) => !waitsFor.has(id));
  for (const id of ready) {
    for (const later of next.get(id) ?? []) {
      depths.set(later, Math.max(depths.get(later) ?? 0, (depths.get(id) ?? 0) + 1));
      waitsFor.set(later, (waitsFor.get(later) ?? 0) - 1);
      if (waitsFor.get(later) === 0) ready.push(later);
    }
  }
  return depths;
}

/** Neighbours that touch. `wanted` is the sum of where each of them would have the run begin. */
interface Run {
  count: number;
  width: number;
  wanted: number;
}

/** Places that would overlap are pooled, and each pool lies at the mean of their wishes. */
function arrange(row: Place[]): void {
  for (const each of row) each.x = each.above.reduce((sum, { x }) => sum + x, 0) / (each.above.length || 1);
  row.sort((a, b) => Math.round(a.x) - Math.round(b.x));

  const startOf = ({ wanted, count }: Run): number => wanted / count;
  const runs: Run[] = [];
  for (const { x, width } of row) {
    let run = { count: 1, width: width + gap.x, wanted: x - width / 2 };
    for (let last; (last = runs.at(-1)) && startOf(last) + last.width > startOf(run); runs.pop()) {
      const wanted = last.wanted + run.wanted - run.count * last.width;
      run = { count: last.count + run.count, width: last.width + run.width, wanted };
    }
    runs.push(run);
  }

  let index = 0;
  for (const run of runs) {
    let left = startOf(run);
    for (const each of row.slice(index, (index += run.count))) {
      each.x = left + each.width / 2;
      left += each.width + gap.x;
    }
  }
}
