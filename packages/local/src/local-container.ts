import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import type { Container, StepSecrets } from '@tiphys/core';
import { largestValue, type KeptOutput } from '@tiphys/step-protocol/outputs';
import { passes, watchProbe } from './probes.ts';
import type { Exit, Process, RuntimeContainer } from './runtimes/contract.ts';

export interface ContainerOptions {
  declared: Container;
  container: RuntimeContainer;
  logFile: string;
  secrets: StepSecrets;
  graceMs: number;
  onLine(line: string): void;
  onReady(): void;
}

const patienceMs = 30_000;
const longestLine = 16 * 1024;

/** One container of a local pod: its log, its hooks and probes, and stopping it. */
export class LocalContainer {
  /** Of the latest run of its command. */
  stdout: KeptOutput | undefined;
  readonly options: ContainerOptions;
  #running: { process: Process; ended: AbortSignal; isStopping?: boolean } | undefined;

  constructor(options: ContainerOptions) {
    this.options = options;
  }

  async run(): Promise<Exit> {
    const { container, logFile } = this.options;
    mkdirSync(dirname(logFile), { recursive: true });
    const log = openSync(logFile, 'a');
    const ended = new AbortController();
    try {
      const process = container.start();
      this.#running = { process, ended: ended.signal };
      const complaint = this.#supervise(ended.signal).catch(() => undefined);
      const [exit] = await Promise.all([
        process.exit.finally(() => ended.abort()),
        this.#copy(this.#kept(process.stdout), log),
        this.#copy(process.stderr, log),
      ]);
      return { ...exit, message: exit.message ?? (await complaint) };
    } finally {
      this.kill();
      this.#running = undefined;
      closeSync(log);
    }
  }

  /** SIGTERM after the preStop hook, and SIGKILL after the grace period. */
  stop(): void {
    const running = this.#running;
    if (!running || running.isStopping || running.ended.aborted) return;
    running.isStopping = true;
    const timer = setTimeout(() => this.kill(), this.options.graceMs);
    running.ended.addEventListener('abort', () => clearTimeout(timer));
    const { preStop = {} } = this.options.declared.lifecycle ?? {};
    void passes(preStop, this.options, running.ended).then(
      () => running.ended.aborted || running.process.signal('SIGTERM'),
    );
  }

  kill(): void {
    if (this.#running && !this.#running.ended.aborted) this.#running.process.signal('SIGKILL');
  }

  /** Gives the reason if it had to stop the container. */
  async #supervise(ended: AbortSignal): Promise<string | undefined> {
    const { options } = this;
    const { lifecycle, startupProbe, readinessProbe, livenessProbe } = options.declared;
    const giveUp = (field: string): string => {
      ended.throwIfAborted();
      this.stop();
      return `its ${field} failed`;
    };
    if (lifecycle?.postStart && !(await passes(lifecycle.postStart, options, ended))) return giveUp('postStart hook');
    if (startupProbe && !(await watchProbe(startupProbe, options, 'either', ended))) return giveUp('startupProbe');
    const ready = readinessProbe ? watchProbe(readinessProbe, options, 'passed', ended) : Promise.resolve();
    const reminder = setTimeout(() => options.onLine('tiphys: its readinessProbe has not passed yet'), patienceMs);
    void ready
      .then(
        () => options.onReady(),
        () => {},
      )
      .finally(() => clearTimeout(reminder));
    return livenessProbe && !(await watchProbe(livenessProbe, options, 'failed', ended))
      ? giveUp('livenessProbe')
      : undefined;
  }

  async *#kept(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    const kept: KeptOutput = { size: 0, chunks: [] };
    this.stdout = kept;
    for await (const chunk of chunks) {
      if (kept.size <= largestValue) kept.chunks.push(chunk);
      kept.size += chunk.length;
      yield chunk;
    }
  }

  async #copy(chunks: AsyncIterable<Buffer>, log: number): Promise<void> {
    const decoder = new StringDecoder();
    let rest = '';
    for await (const chunk of this.options.secrets.maskStream(chunks)) {
      writeSync(log, chunk);
      const lines = (rest + decoder.write(chunk)).split('\n');
      rest = lines.pop()?.slice(0, longestLine) ?? '';
      for (const line of lines) this.options.onLine(line);
    }
    if (rest) this.options.onLine(rest);
  }
}
