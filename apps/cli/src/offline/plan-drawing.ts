import dagre from '@dagrejs/dagre';
import { nodesOf, templateNameOf, type NodeStatus } from '@tiphys/core';
import type { Plan } from '@tiphys/plan';
import { inRunningOrder } from '../view/steps.ts';
import { escapeXml, printable } from '../view/text.ts';
import { phaseOf } from './plan-report.ts';

interface Box {
  id: string;
  /** Its name and its template's, or nothing for a point at which several edges meet. */
  lines: string[];
  phase: string;
  next: string[];
}

/** The line and the fill. Each phase has a sign too, so that none is told by colour alone. */
const looks: Record<string, [sign: string, stroke: string, fill: string]> = {
  Succeeded: ['✔', '#1a7f37', '#dafbe1'],
  Failed: ['✖', '#cf222e', '#ffebe9'],
  Error: ['⚠', '#cf222e', '#ffebe9'],
  Skipped: ['○', '#6e7781', '#f6f8fa'],
  Omitted: ['○', '#6e7781', '#f6f8fa'],
  Undecided: ['?', '#9a6700', '#fff8c5'],
};
/** Mermaid draws no more edges than this unless it is configured to, and laying out more takes many seconds. */
const mostBoxes = 500;
const longestLine = 40;

function boxesOf({ workflow }: Plan): Box[] {
  const nodes = inRunningOrder(nodesOf(workflow.status), workflow.metadata.name);
  const ids = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const boxes = new Map(nodes.map((node) => [ids.get(node.id), boxOf(node, ids)]));
  const earlier = Map.groupBy(
    [...boxes.values()].flatMap((box) => box.next.map((id) => ({ id, box }))),
    ({ id }) => id,
  );
  // A group stays, as a point, only where many steps lead to many.
  for (const group of [...boxes.values()].toReversed()) {
    const before = earlier.get(group.id) ?? [];
    if (group.lines.length > 0 || (before.length > 1 && group.next.length > 1)) continue;
    for (const { box } of before)
      box.next = [...new Set(box.next.flatMap((id) => (id === group.id ? group.next : id)))];
    boxes.delete(group.id);
  }
  if (boxes.size > mostBoxes)
    throw new Error(
      `the plan has ${boxes.size} steps, and at most ${mostBoxes} are drawn. Give smaller parameters with -p.`,
    );
  return [...boxes.values()];
}

function boxOf(node: NodeStatus, ids: ReadonlyMap<string, string>): Box {
  const { type, children = [], displayName = node.name } = node;
  const phase = phaseOf(node);
  const template = templateNameOf(node);
  const lines = [
    `${looks[phase]?.[0]} ${displayName}`,
    ...(template && template !== displayName ? [template] : []),
  ].map(printable);
  const isPoint =
    type === 'StepGroup' ? phase !== 'Error' : type === 'TaskGroup' && children.length > 0 && phase === 'Succeeded';
  return {
    id: ids.get(node.id) ?? '',
    lines: isPoint
      ? []
      : lines.map((line) => (line.length > longestLine ? `${line.slice(0, longestLine - 1)}…` : line)),
    phase,
    next: children.flatMap((id) => ids.get(id) ?? []),
  };
}

export function planAsMermaid(plan: Plan): string {
  const boxes = boxesOf(plan);
  const escaped = (line: string): string => line.replaceAll(/["#&<>`\\$*%]/g, (sign) => `#${sign.codePointAt(0)};`);
  const phases = new Set(boxes.filter(({ lines }) => lines.length > 0).map(({ phase }) => phase));
  const statements = [
    ...boxes.map(({ id, lines, phase }) =>
      lines.length > 0 ? `${id}["${lines.map(escaped).join('<br>')}"]:::${phase}` : `${id}((" "))`,
    ),
    ...boxes.flatMap(({ id, next }) => next.map((other) => `${id} --> ${other}`)),
    ...Array.from(
      phases,
      (phase) => `classDef ${phase} stroke:${looks[phase]?.[1]},fill:${looks[phase]?.[2]},color:#1f2328`,
    ),
  ];
  return ['flowchart TD', ...statements.map((line) => `  ${line}`)].join('\n');
}

/** Of the monospace font, at 13 pixels. */
const letterWidth = 7.9;
const lineHeight = 17;

export function planAsSvg(plan: Plan): string {
  const boxes = boxesOf(plan);
  const graph = new dagre.graphlib.Graph().setGraph({ nodesep: 18, ranksep: 34, marginx: 12, marginy: 12 });
  for (const { id, lines, next } of boxes) {
    const width = Math.ceil(Math.max(0, ...lines.map(({ length }) => length)) * letterWidth) + 24;
    graph.setNode(id, lines.length > 0 ? { width, height: lines.length * lineHeight + 14 } : { width: 8, height: 8 });
    for (const other of next.toReversed()) graph.setEdge(id, other, {});
  }
  dagre.layout(graph);

  const edges = boxes
    .flatMap(({ id, next }) => next.map((other) => [id, other] as const))
    .map(([from, to]) => {
      const { points } = graph.edge(from, to) as { points: { x: number; y: number }[] };
      return `<polyline points="${points.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(' ')}"/>`;
    });
  const shapes = boxes.map(({ id, lines, phase }) => {
    const { x, y, width, height } = graph.node(id) as Record<'x' | 'y' | 'width' | 'height', number>;
    if (lines.length === 0) return `<circle cx="${x}" cy="${y}" r="4" fill="#6e7781"/>`;
    const [, stroke, fill] = looks[phase] ?? [];
    const texts = lines.map((line, index) => {
      const place = `x="${x}" y="${y - height / 2 + 3 + (index + 1) * lineHeight}"`;
      return `<text ${place} fill="${index === 0 ? '#1f2328' : '#57606a'}">${escapeXml(line)}</text>`;
    });
    const frame = `x="${x - width / 2}" y="${y - height / 2}" width="${width}" height="${height}" rx="6"`;
    return `<g><title>${phase}</title><rect ${frame} stroke="${stroke}" fill="${fill}"/>${texts.join('')}</g>`;
  });
  const { width, height } = graph.graph() as { width: number; height: number };
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="monospace" font-size="13" text-anchor="middle">`,
    '<marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0 8 4 0 8z" fill="#6e7781"/></marker>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    '<g fill="none" stroke="#6e7781" marker-end="url(#tip)">',
    ...edges,
    '</g>',
    ...shapes,
    '</svg>',
  ].join('\n');
}
