import { createReadStream, readdirSync, rmSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { messageOf } from '@tiphys/core';
import { largestReport, paths, type ExecutorStep, type Report } from '@tiphys/step-protocol';
import { largestPacked, pack, type WarmJob } from '@tiphys/step-protocol/workers';
import type { StepContext, StepResult } from '@tiphys/tasks/worker';
import { log } from '../log.ts';
import { nodeArchitecture, prepare, supervise, type Surroundings } from '../run.ts';
import { maskedReport, secretsOf } from '../secrets.ts';
import { exists, ifPresent, lookAgain, publish, readText } from '../shared-folder.ts';
import type { LauncherLink, Message } from './launcher-link.ts';

/** The kubelet starts a new log file at 10 MiB, and serves only that. */
const mostLogBytes = 4 * 1024 * 1024;
/** Most warm steps have ended by then, so that their files are there at the first look. */
const briefMs = 100;
const killedExitCode = 137;
const longestError = 1500;
/** As much as the kubelet takes of a log for a termination message. */
const logTail = { bytes: 2048, lines: 80 };
const state = paths.stateOf('main');

/** Runs a worker's steps, each as the executor of a pod would, and cleans up after each. */
export class StepRunner {
  readonly #launcher: LauncherLink;
  #logBytes = 0;

  constructor(launcher: LauncherLink) {
    this.#launcher = launcher;
  }

  async run(job: WarmJob, context: StepContext): Promise<StepResult> {
    try {
      if (job.script !== undefined) await publish(paths.script, secretsOf(job.step).fill(job.script), 0o555);
      if (this.#launcher.gone.aborted) return {};
      this.#launcher.send('R', job.launch.map((word) => `${word}\0`).join(''));
      // The launcher answers before it starts anything.
      if ((await this.#launcher.receive())?.letter !== 'A') return {};
      const end = await this.#follow(job, context);
      return { end, isSpent: !(await this.#cleanUp(job.step)) };
    } catch (error) {
      // It kills the step.
      this.#launcher.close();
      return { end: { report: { error: `the executor failed: ${messageOf(error)}` } }, isSpent: true };
    }
  }

  async #follow({ step, fallsBackToLog }: WarmJob, context: StepContext): Promise<NonNullable<StepResult['end']>> {
    const { stopping, onProgress } = context;
    let latest: Report = {};
    const reporter: Surroundings['reporter'] = {
      record: (report) => (latest = report),
      share: () => latest.progress && onProgress(latest.progress),
    };
    const surroundings = { stopping, architecture: nodeArchitecture, reporter };
    const ended = this.#untilEnded(context);
    const refusal = step.inputs.length > 0 ? await prepare(step, surroundings) : undefined;
    if (!refusal && step.inputOwner !== 'launcher') await atMost(briefMs, ended);
    const report =
      refusal ??
      (await supervise(step, surroundings).catch((error: unknown) => ({ ...latest, error: messageOf(error) })));

    const reply = await ended;
    const code = report.exits?.[0]?.code;
    const message = reply?.text.trim() || (code && fallsBackToLog ? await endOfLog() : undefined);
    const withWorker = !reply || code === killedExitCode;
    return { report: fitted(maskedReport(report, step), step), message: secretsOf(step).mask(message), withWorker };
  }

  /** Resolves when no process of the step is left, and its exit record is there. */
  async #untilEnded({ stopping, graceMs }: StepContext): Promise<Message | undefined> {
    let killing: NodeJS.Timeout | undefined;
    const stop = (): void => {
      this.#launcher.send('T');
      killing = setTimeout(() => this.#launcher.send('K'), graceMs);
    };
    if (stopping.aborted) stop();
    stopping.addEventListener('abort', stop);
    const reply = await this.#launcher.receive();
    stopping.removeEventListener('abort', stop);
    clearTimeout(killing);
    if (!(await exists(`${state}.exit`)))
      await publish(`${state}.exit`, (await readText(`${state}.ended`)) ?? `${killedExitCode} lost\n`);
    lookAgain();
    return reply;
  }

  /** Gives whether the worker is fit for another step. */
  async #cleanUp({ archiveLocation, inputs }: ExecutorStep): Promise<boolean> {
    this.#launcher.send('C');
    const reply = await this.#launcher.receive();
    if (reply?.letter !== 'C') return false;
    try {
      for (const folder of archiveLocation || inputs.length > 0 ? [paths.shared, paths.scratch] : [paths.shared])
        for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
    } catch (error) {
      log('Could not clean up after a step', { error: messageOf(error) }, 'warn');
      return false;
    }
    this.#logBytes += Number(reply.text);
    return this.#logBytes < mostLogBytes;
  }
}

async function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([work, new Promise((resolve) => (timer = setTimeout(resolve, ms)))]);
  clearTimeout(timer);
}

async function endOfLog(): Promise<string | undefined> {
  const { size } = (await ifPresent(stat(`${state}.log`))) ?? {};
  if (!size) return undefined;
  const end = await text(createReadStream(`${state}.log`, { start: Math.max(0, size - logTail.bytes) }));
  return end.trimEnd().split('\n').slice(-logTail.lines).join('\n');
}

/** The report, or less of it and why, if no TaskSet could hold it. */
function fitted(given: Report, step: ExecutorStep): Report {
  const report = { ...given, error: given.error?.slice(0, longestError) };
  const json = JSON.stringify(report);
  const bytes = Buffer.byteLength(json);
  const room = largestPacked - 10_000;
  if (bytes < room / 2 || (bytes <= largestReport && pack(json).length <= room)) return report;
  const error = `outputs of ${bytes} bytes are too large together. Pass large data as artifacts.`;
  const { result, ...outputs } = report.outputs ?? {};
  if (step.resultIsOptional && result !== undefined) return fitted({ ...report, outputs, resultLeftOut: error }, step);
  return { exits: report.exits, error };
}
