import { styleText } from 'node:util';
import {
  isChunk,
  isFinished,
  isSuccess,
  own,
  templateNameOf,
  type NodePhase,
  type NodeStatus,
  type Workflow,
} from '@tiphys/core';
import { stepsOf, type Step } from './steps.ts';
import { elapsed, printable } from './text.ts';

const marks = {
  Pending: ['yellow', '◷'],
  Running: ['cyan', '●'],
  Succeeded: ['green', '✔'],
  Failed: ['red', '✖'],
  Error: ['red', '⚠'],
  Skipped: ['gray', '○'],
  Omitted: ['gray', '○'],
} as const satisfies Record<NodePhase, [string, string]>;

const widestColumn = 60;

interface State {
  sign: string;
  time: string;
  message: string;
}

interface Row {
  branch: string;
  node: NodeStatus;
  remark: string;
}

/** The lines of the tree of steps. Past `height`, steps that ended well give way first. */
export function drawTree(workflow: Workflow, now: number, height = Infinity): string[] {
  return draw(workflow, height, (node) => ({
    sign: signOf(node),
    time: node.type === 'Skipped' ? '' : elapsed(node, now),
    message: isChunk(node) ? '' : (node.message ?? ''),
  }));
}

/** The lines of a plan, in which no time passes, and what has not ended is undecided. */
export function drawPlan(workflow: Workflow, messageOf: (node: NodeStatus) => string): string[] {
  return draw(workflow, Infinity, (node) => ({
    sign: isFinished(node.phase) ? signOf(node) : styleText('yellow', '?'),
    time: '',
    message: messageOf(node),
  }));
}

function signOf({ phase }: NodeStatus): string {
  const [colour, mark] = own(marks, phase ?? '') ?? marks.Pending;
  return styleText(colour, mark);
}

function draw(workflow: Workflow, height: number, stateOf: (node: NodeStatus) => State): string[] {
  const all = stepsOf(workflow).flatMap((step) => rowsOf(step, '', ''));
  const rows = fit(all, height);
  const cells = rows.map(({ branch, node, remark }) => ({
    branch,
    name: printable(node.displayName ?? node.name),
    template: printable(templateNameOf(node)) + remark,
    ...stateOf(node),
  }));
  const widthOf = (measure: (cell: (typeof cells)[number]) => number): number =>
    Math.min(
      widestColumn,
      cells.reduce((widest, cell) => Math.max(widest, measure(cell)), 0),
    );
  const nameWidth = widthOf(({ branch, name }) => branch.length + name.length);
  const templateWidth = widthOf(({ template }) => template.length);
  const timeWidth = widthOf(({ time }) => time.length);

  const lines = cells.map(({ branch, sign, name, template, time, message }) => {
    const columns = [
      `${styleText('gray', branch)}${sign} ${name.padEnd(nameWidth - branch.length)}`,
      styleText('gray', template.padEnd(templateWidth)),
      ...(timeWidth > 0 ? [time.padStart(timeWidth)] : []),
      printable(message),
    ];
    return columns.join('  ').trimEnd();
  });
  return rows.length < all.length ? [...lines, `… and ${all.length - rows.length} more steps`] : lines;
}

function rowsOf({ node, remark, members }: Step, branch: string, indent: string): Row[] {
  // A step that needed no second attempt reads as that one attempt, under the plain name.
  const [only] = node.type === 'Retry' && members.length === 1 ? members : [];
  if (only) return rowsOf({ ...only, node: { ...only.node, displayName: node.displayName } }, branch, indent);
  const below = members.flatMap((member, index) =>
    index < members.length - 1
      ? rowsOf(member, `${indent}├─ `, `${indent}│  `)
      : rowsOf(member, `${indent}└─ `, `${indent}   `),
  );
  return [{ branch, node, remark }, ...below];
}

function fit(rows: Row[], height: number): Row[] {
  if (rows.length <= height) return rows;
  let excess = rows.length - (height - 1);
  return rows.filter((row, index) => index === 0 || !isSuccess(row.node.phase) || excess-- <= 0).slice(0, height - 1);
}
