import { isFinished, type Workflow } from '@tiphys/core';
import { createLogUpdate } from 'log-update';
import sliceAnsi from 'slice-ansi';
import { stepsOf, type Step } from './steps.ts';
import { elapsed, printable } from './text.ts';
import { drawTree } from './tree.ts';

/** Shows one workflow as it runs. */
export interface Display {
  update(workflow: Workflow): void;
  /** Says something that stays on the screen. */
  note(text: string): void;
  /** Leaves the terminal to a question, until what this gives is disposed of. */
  pause(): Disposable;
  close(): void;
}

export function displayFor(output: NodeJS.WriteStream): Display {
  // A terminal of no size, as some CI systems give, has no room to draw in.
  return output.isTTY && output.rows && output.columns ? liveDisplay(output) : plainDisplay(console.log);
}

/** A tree that is redrawn in place. When it is closed, the whole tree is left behind. */
export function liveDisplay(terminal: NodeJS.WriteStream): Display {
  // Hiding the cursor installs a signal handler, which would end the process on Ctrl-C before we have had our say.
  const frame = createLogUpdate(terminal, { showCursor: true });
  let latest: Workflow | undefined;
  let drawn: { workflow?: Workflow; second?: number } = {};

  let isPaused = false;

  const timer = setInterval(() => {
    const second = Math.floor(Date.now() / 1000);
    if (!latest || isPaused || (drawn.workflow === latest && drawn.second === second)) return;
    drawn = { workflow: latest, second };
    // What scrolls off the screen, or wraps, could not be redrawn.
    const lines = drawTree(latest, Date.now(), Math.max(2, terminal.rows - 2));
    frame(lines.map((line) => sliceAnsi(line, 0, terminal.columns)).join('\n'));
  }, 100);

  return {
    update: (workflow) => (latest = workflow),
    note(text) {
      frame.clear();
      terminal.write(`${text}\n`);
      drawn = {};
    },
    pause() {
      frame.clear();
      [isPaused, drawn] = [true, {}];
      return { [Symbol.dispose]: () => void (isPaused = false) };
    },
    close() {
      clearInterval(timer);
      frame.clear();
      frame.done();
      for (const line of latest ? drawTree(latest, Date.now()) : []) terminal.write(`${line}\n`);
    },
  };
}

/** One line for each change of a step, for pipes and logs. */
export function plainDisplay(write: (line: string) => void): Display {
  const said = new Map<string, string>();

  function describe({ node, remark, members }: Step): void {
    const hasEnded = isFinished(node.phase);
    // A step starts before its members and ends after them.
    if (hasEnded) members.forEach(describe);
    const line = [
      (node.phase ?? 'Pending').padEnd('Succeeded'.length),
      printable(node.name) + remark,
      hasEnded && node.type !== 'Skipped' ? elapsed(node, Date.now()) : '',
      printable(node.message ?? ''),
    ]
      .filter(Boolean)
      .join('  ');
    if (said.get(node.id) !== line) write(line);
    said.set(node.id, line);
    if (!hasEnded) members.forEach(describe);
  }

  return {
    update: (workflow) => stepsOf(workflow).forEach(describe),
    note: write,
    pause: () => ({ [Symbol.dispose]() {} }),
    close() {},
  };
}
