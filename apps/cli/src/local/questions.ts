import { createInterface, type Interface } from 'node:readline';
import {
  isAtBreakpoint,
  isFinished,
  messageOf,
  nodesOf,
  type NodeStatus,
  type Workflow,
  type WorkflowRequest,
} from '@tiphys/core';
import type { LocalRun } from '@tiphys/local';
import { stepNameOf } from '../requests/step-names.ts';
import type { Display } from '../view/displays.ts';
import { printable } from '../view/text.ts';

/** Asks at the terminal, one at a time, about all that waits for a person. The answers may also be piped in. */
export class Questions implements Disposable {
  readonly #run: LocalRun;
  readonly #display: Display;
  #reader: Interface | undefined;
  #lines: AsyncIterator<string, undefined> | undefined;
  /** A line that a withdrawn question was waiting for goes to the next. */
  #nextLine: Promise<string | undefined> | undefined;
  #open: { id: string | undefined; withdraw: PromiseWithResolvers<never> } | undefined;
  #isClosed = false;

  constructor(run: LocalRun, display: Display) {
    this.#run = run;
    this.#display = display;
  }

  follow(workflow: Workflow): void {
    const waiting = Object.values(nodesOf(workflow.status)).filter(
      (node) => !isFinished(node.phase) && this.#awaitsPerson(node),
    );
    if (this.#open?.id && !waiting.some(({ id }) => id === this.#open?.id)) this.#open.withdraw.reject(new Withdrawn());
    if (this.#open || this.#isClosed || (waiting.length === 0 && !workflow.spec.suspend)) return;
    const node = workflow.spec.suspend ? undefined : waiting[0];
    this.#open = { id: node?.id, withdraw: Promise.withResolvers() };
    void this.#settle(workflow, node);
  }

  [Symbol.dispose](): void {
    this.#isClosed = true;
    this.#open?.withdraw.reject(new Withdrawn());
    this.#reader?.close();
  }

  #awaitsPerson(node: NodeStatus): boolean {
    return isAtBreakpoint(node) || (node.type === 'Suspend' && this.#run.gates.has(node.id));
  }

  /** A refused answer leaves the step waiting, so it is asked about again. */
  async #settle(workflow: Workflow, node: NodeStatus | undefined): Promise<void> {
    try {
      using _ = this.#display.pause();
      this.#run.request(await (node ? this.#askAbout(node, stepNameOf(workflow, node)) : this.#askToStart()));
    } catch (error) {
      this.#display.note(error instanceof Withdrawn ? '' : printable(messageOf(error)));
    }
    this.#open = undefined;
    this.follow(this.#run.workflow);
  }

  async #askToStart(): Promise<WorkflowRequest> {
    if (isYes(await this.#ask('The workflow is suspended. Resume it? [Y/n]')))
      return { kind: 'resume', options: { workflowOnly: true } };
    this.#isClosed = true;
    return { kind: 'stop', value: 'Terminate', options: {} };
  }

  async #askAbout(node: NodeStatus, step: string): Promise<WorkflowRequest> {
    const nodeFieldSelector = `id=${node.id}`;
    const answer = await this.#ask(`Step ${step} waits for you. Resume it? [Y/n]`);
    const refusal = (given: string | undefined): WorkflowRequest => {
      const message =
        given === undefined
          ? `nobody answered. Answer at a terminal, or add --mock ${step}`
          : 'refused at the terminal';
      return { kind: 'stop', value: 'Stop', options: { nodeFieldSelector, message, running: isAtBreakpoint(node) } };
    };
    if (!isYes(answer)) return refusal(answer);
    const values: [string, string][] = [];
    for (const { name, valueFrom, ...output } of node.outputs?.parameters ?? []) {
      if (!valueFrom?.supplied) continue;
      const input = node.inputs?.parameters?.find((each) => each.name === name);
      const fallback = valueFrom.default ?? output.default ?? input?.value;
      const choices = (output.enum ?? input?.enum)?.join(', ');
      const value = await this.#ask(`${name}${choices ? ` (${choices})` : ''}${fallback ? ` [${fallback}]` : ''}:`);
      if (value === undefined && fallback === undefined) return refusal(value);
      values.push([name, value || fallback || '']);
    }
    return { kind: 'resume', options: { nodeFieldSelector, outputParameters: Object.fromEntries(values) } };
  }

  /** Undefined at the end of the input. The terminal stays in its own line mode, so Ctrl-C is still a signal. */
  async #ask(question: string): Promise<string | undefined> {
    process.stderr.write(`${printable(question)} `);
    this.#reader ??= createInterface({ input: process.stdin, terminal: false });
    this.#lines ??= this.#reader[Symbol.asyncIterator]();
    this.#nextLine ??= this.#lines.next().then(({ value }) => value);
    const line = await Promise.race([this.#nextLine, this.#open?.withdraw.promise]);
    this.#nextLine = undefined;
    if (!process.stdin.isTTY || line === undefined) process.stderr.write('\n');
    return line;
  }
}

class Withdrawn extends Error {}

function isYes(answer: string | undefined): boolean {
  return answer !== undefined && /^(y(es)?)?$/i.test(answer.trim());
}
