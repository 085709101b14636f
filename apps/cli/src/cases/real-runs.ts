import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Workflow } from '@tiphys/core';
import type { Machine, Runtime, RuntimeName, Sources } from '@tiphys/local';
import { planWithRealSteps, type Choices, type Plan } from '@tiphys/plan';
import { asLogLine } from '../run/failed-logs.ts';
import { exitCodes } from '../run/outcome.ts';

const keptLines = 20;

/** Runs the steps that cases ask for with `run: true`. Nothing is loaded or started until one does. */
export class RealRuns {
  /** The end of what the steps of the latest case have printed. */
  log: string[] = [];
  readonly #runtimeName: RuntimeName | undefined;
  #runtime: Promise<Runtime> | undefined;

  constructor(runtimeName: RuntimeName | undefined) {
    this.#runtimeName = runtimeName;
  }

  /** Each case has a folder of its own, so none sees another's files. */
  readonly plan = async (
    workflow: Workflow,
    sources: Sources,
    choices: Choices,
    options: { openArguments: boolean },
  ): Promise<Plan> => {
    const local = await import('@tiphys/local');
    this.#runtime ??= local.openRuntime(this.#runtimeName).then((runtime) => {
      console.error(`Steps with \`run: true\` run ${runtime.description}.`);
      return runtime;
    });
    const runtime = await this.#runtime;
    const folders = new local.Folders(await mkdtemp(join(tmpdir(), 'tiphys-case-')));
    let machine: Machine | undefined;
    const close = async (): Promise<void> => {
      await machine?.close();
      await rm(folders.root, { recursive: true, force: true }).catch(() => {});
    };
    const interrupt = (): void => void close().then(() => process.exit(exitCodes.interrupted));
    const onLine = ({ line }: { line: string }): void =>
      void (this.log = [...this.log.slice(1 - keptLines), asLogLine(line)]);
    process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
    try {
      return await planWithRealSteps(workflow, sources, choices, {
        ...options,
        open: (plan) => (machine = new local.Machine({ ...plan, runtime, sources, folders, onLine, isOfPlan: true })),
      });
    } finally {
      await close();
      process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    }
  };
}
