import { stat } from 'node:fs/promises';
import { messageOf, type Artifact, type Parameter } from '@tiphys/core';
import { outputNames, paths, type ExecutorStep, type Report } from '@tiphys/step-protocol';
import { log } from './log.ts';
import { MissingOutputError, whenCollected } from './output-files.ts';
import { readParameter, readResult } from './output-values.ts';
import { exists, ifPresent } from './shared-folder.ts';
import { unlessEmpty } from './termination-message.ts';
import { pause, whenAborted } from './waiting.ts';

/** How long a command may go on after a stop before its log is saved as it is, and how often that is repeated. */
const logDelays = { firstMs: 1000, laterMs: 3000 };

const saving = (): Promise<typeof import('./output-artifacts.ts')> => import('./output-artifacts.ts');

interface Output<Value> {
  name: string;
  value?: Value;
  isSettled?: boolean;
  error?: unknown;
}

/** Gathers all the outputs that it can: one that is missing, as is usual after a failure, costs none of the others. */
export class StepOutputs {
  readonly #step: ExecutorStep;
  readonly #stopping: AbortSignal;
  readonly #onChange: () => void;
  readonly #result: Output<string> | undefined;
  readonly #parameters: (Output<Parameter> & { file: ExecutorStep['parameters'][number] })[];
  readonly #artifacts: (Output<Artifact> & { file: ExecutorStep['artifacts'][number] })[];
  readonly #logs: (Output<Artifact> & { container: string; savedBytes?: number })[];

  constructor(step: ExecutorStep, stopping: AbortSignal, onChange: () => void) {
    this.#step = step;
    this.#stopping = stopping;
    this.#onChange = onChange;
    this.#result = step.captureResult ? { name: outputNames.result } : undefined;
    this.#parameters = step.parameters.map((file) => ({
      name: outputNames.parameter(file.parameter.name),
      file,
      ...(!file.staged && { value: file.parameter, isSettled: true }),
    }));
    this.#artifacts = step.artifacts.map((file) => ({ name: outputNames.artifact(file.artifact.name), file }));
    const logged = step.archiveLocation?.archiveLogs ? step.mains : [];
    this.#logs = logged.map((container) => ({ name: outputNames.log(container), container }));
  }

  /** What has been gathered so far, and what has not. */
  report(): Pick<Report, 'outputs' | 'unsaved' | 'error' | 'resultLeftOut'> {
    const result = this.#result;
    const isLeftOut = this.#step.resultIsOptional && result?.error !== undefined;
    const all = [...(result && !isLeftOut ? [result] : []), ...this.#parameters, ...this.#logs, ...this.#artifacts];
    const errors = all.flatMap(({ name, error }) => (error === undefined ? [] : `${name}: ${messageOf(error)}`));
    const lost = all.filter(({ isSettled, error }) => !isSettled || (error && !(error instanceof MissingOutputError)));
    return {
      outputs: {
        result: result?.value,
        parameters: unlessEmpty(this.#parameters.flatMap(({ value }) => value ?? [])),
        artifacts: unlessEmpty([...this.#artifacts, ...this.#logs].flatMap(({ value }) => value ?? [])),
      },
      unsaved: unlessEmpty(lost.map(({ name, value }) => (value ? `the end of ${name}` : name))),
      error: errors.length > 1 ? `${errors[0]} (and ${errors.length - 1} more)` : errors[0],
      resultLeftOut: isLeftOut ? messageOf(result.error) : undefined,
    };
  }

  /** What can be done while the commands run. One that outlasts the grace period is killed along with the executor. */
  async anticipate(commandsEnded: AbortSignal): Promise<void> {
    if (this.#logs.length + this.#artifacts.length === 0) return;
    const { loadStores, saveLog } = await saving();
    await loadStores(this.#step);
    await whenAborted(AbortSignal.any([this.#stopping, commandsEnded]));
    for (let delayMs = logDelays.firstMs; await pause(delayMs, commandsEnded); delayMs = logDelays.laterMs) {
      for (const output of this.#logs) {
        const { size } = (await ifPresent(stat(`${paths.stateOf(output.container)}.log`))) ?? {};
        if (size === output.savedBytes) continue;
        try {
          output.value = await saveLog(this.#step, output.container, true);
          output.savedBytes = size;
          this.#onChange();
        } catch (error) {
          log('Could not save the log so far', { error: messageOf(error) }, 'warn');
        }
      }
    }
  }

  /** Gathers values at once. Logs and then artifacts take turns, but after a stop only large ones wait for theirs. */
  async gather(anticipating: Promise<void>): Promise<void> {
    const step = this.#step;
    const stopped = whenAborted(this.#stopping);
    const work = this.#parameters.map((output) => this.#settle(output, () => readParameter(output.file)));
    if (this.#result) work.push(this.#settle(this.#result, readResult));

    // The log so far must not overwrite the whole.
    let turn = anticipating;
    for (const output of this.#logs)
      turn = turn.then(() => this.#settle(output, async () => (await saving()).saveLog(step, output.container)));
    for (const output of this.#artifacts) {
      const mayStart = Promise.race([turn, stopped.then(() => whenSmall(output.file.staged))]);
      const saved = mayStart.then(() =>
        this.#settle(output, async () => (await saving()).saveOutput(step, output.file)),
      );
      turn = turn.then(() => saved);
    }
    await Promise.all([...work, turn]);
  }

  async #settle<Value>(output: Output<Value>, get: () => Promise<Value | undefined>): Promise<void> {
    if (output.isSettled) return;
    try {
      output.value = await get();
    } catch (error) {
      output.error = error;
      log('Could not save an output', { name: output.name, error: messageOf(error) }, 'warn');
    }
    output.isSettled = true;
    this.#onChange();
  }
}

/** Never resolves for a large output. */
async function whenSmall(staged: string | undefined): Promise<void> {
  if (!staged) return;
  await whenCollected(staged);
  if (!(await exists(`${staged}.small`))) await new Promise(() => {});
}
