// Runs the containers of one step in their order, as the kubelet and the launcher would between them.
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, own, parseDuration, StepSecrets, type Container, type Pod } from '@tiphys/core';
import { graceMsOf } from '@tiphys/engine/offline';
import { faultExitCode, type ContainerExit, type Report } from '@tiphys/step-protocol';
import { ArtifactStore } from './artifact-store.ts';
import { environmentOf, expanded } from './environment.ts';
import type { Folders } from './folders.ts';
import { LocalContainer } from './local-container.ts';
import { PodFiles } from './pod-files.ts';
import { gatherOutputs } from './pod-outputs.ts';
import { PodStatus } from './pod-status.ts';
import type { ContainerPlan, Exit, Runtime } from './runtimes/contract.ts';
import { stepSecrets, type Sources } from './sources.ts';
import type { StepJob } from './step-job.ts';

export interface PodServices {
  runtime: Runtime;
  sources: Sources;
  folders: Folders;
  now: () => number;
  onChange: () => void;
  onLine: (container: string, line: string) => void;
}

/** Node's timers go no further. */
export const longestTimerMs = 2 ** 31 - 1;

export class LocalPod {
  readonly #job: StepJob;
  readonly #services: PodServices;
  readonly #status: PodStatus;
  readonly #stopping = new AbortController();
  readonly #containers = new Map<string, LocalContainer>();
  #secrets = new StepSecrets();
  #isOverdue = false;
  #hasEnded = false;

  constructor(job: StepJob, services: PodServices) {
    this.#job = job;
    this.#services = services;
    this.#status = new PodStatus(job.pod, services.now, services.onChange);
  }

  get pod(): Pod {
    return this.#status.pod;
  }

  /** False once it has ended, and for a daemon that only waits to be stopped. */
  get isAtWork(): boolean {
    const isServing = this.#job.request.template.daemon && this.#status.isReady && !this.#stopping.signal.aborted;
    return !this.#hasEnded && !isServing;
  }

  stop(): void {
    this.#stopping.abort(new Error('the step was stopped'));
    for (const container of this.#containers.values()) container.stop();
  }

  kill(): void {
    this.stop();
    for (const container of this.#containers.values()) container.kill();
  }

  /** Never rejects. It reports the pod's end before it has cleaned up. */
  async run(): Promise<void> {
    const { request, pod } = this.#job;
    const limitMs = (pod.spec?.activeDeadlineSeconds ?? Infinity) * 1000;
    const timer = setTimeout(
      () => {
        this.#isOverdue = true;
        this.stop();
      },
      Math.min(limitMs, longestTimerMs),
    );
    let folder: string | undefined;
    let report: Report;
    try {
      const pods = this.#services.folders.pods(request.workflow.name);
      await mkdir(pods, { recursive: true });
      folder = await mkdtemp(join(pods, 'pod-'));
      report = await this.#runIn(folder);
    } catch (error) {
      this.kill();
      report = { error: this.#secrets.mask(messageOf(error)) };
    }
    clearTimeout(timer);
    this.#hasEnded = true;
    this.#status.finish(report, this.#isOverdue);
    await Promise.allSettled(Array.from(this.#containers.values(), ({ options }) => options.container.remove()));
    // What a container has written as root may be beyond the user's rights.
    if (folder) await rm(folder, { recursive: true, force: true }).catch(() => {});
  }

  async #runIn(folder: string): Promise<Report> {
    const { request, mains, sidecars, inits } = this.#job;
    const store = new ArtifactStore(this.#services.folders, this.#services.sources);
    await this.#createContainers(folder, store);

    const helpers: Promise<unknown>[] = [];
    const helperNames: string[] = [];
    let isDismissed = false;
    const startHelper = ({ name }: Container): void => {
      helperNames.push(name);
      // However a sidecar takes being stopped, that is no failure of the step.
      helpers.push(this.#runContainer(name).then((exit) => this.#status.ended(name, isDismissed ? { code: 0 } : exit)));
    };
    let exits: ContainerExit[] = [];
    if (await this.#runInits(inits, startHelper)) {
      sidecars.forEach(startHelper);
      exits = await this.#runMains();
    }
    isDismissed = true;
    for (const name of helperNames) this.#containers.get(name)?.stop();
    await Promise.all(helpers);
    if (exits.length === 0) return { exits };

    const main = this.#containers.get('main');
    const logs = mains.flatMap(({ name }) => this.#containers.get(name) ?? []).filter(({ stdout }) => stdout);
    const outputs = await gatherOutputs({
      request,
      store,
      secrets: this.#secrets,
      fetch: async (path) => main?.options.container.fetch(path),
      stdout: request.captureResult ? main?.stdout : undefined,
      logs: new Map(logs.map(({ options }) => [options.declared.name, options.logFile])),
    });
    return { exits, ...outputs };
  }

  async #createContainers(folder: string, store: ArtifactStore): Promise<void> {
    const { request, pod, mains, sidecars, inits } = this.#job;
    const { sources, folders, runtime } = this.#services;
    const { signal } = this.#stopping;
    const workflow = request.workflow.name;
    this.#secrets = stepSecrets(request, sources);
    const claims = request.claims.flatMap(({ persistentVolumeClaim }) => persistentVolumeClaim?.claimName ?? []);
    const ownClaims = new Map(claims.map((claim) => [claim, folders.ownClaim(workflow, claim)]));
    const files = new PodFiles(this.#job, folder);
    await files.makeVolumes({ pod, sources, folders, ownClaims }, this.#secrets);

    const plans = new Map<Container, ContainerPlan>();
    for (const declared of [...inits, ...sidecars, ...mains]) {
      const env = environmentOf(declared, pod, sources);
      const plan = this.#planOf(declared, env, join(folder, `container-${plans.size}`));
      plans.set(declared, { ...plan, mounts: await files.volumeMountsOf(declared, env) });
    }
    await files.loadInputs(plans.values().find(({ name }) => name === 'main')?.mounts ?? [], store, signal);
    for (const [declared, plan] of plans) {
      signal.throwIfAborted();
      const { name } = declared;
      const onLine = (line: string): void => this.#services.onLine(name, line);
      const mounts = [...plan.mounts, ...files.inputMountsOf(declared)].sort(
        (a, b) => a.target.length - b.target.length,
      );
      const options = {
        declared,
        container: await runtime.create({ ...plan, mounts }, signal, onLine),
        logFile: folders.log(workflow, request.podName, name),
        secrets: this.#secrets,
        graceMs: graceMsOf(pod.spec),
        onLine,
        onReady: () => this.#status.ready(name),
      };
      this.#containers.set(name, new LocalContainer(options));
    }
  }

  #planOf(declared: Container, env: Map<string, string>, folder: string): Omit<ContainerPlan, 'mounts'> {
    const { request, pod } = this.#job;
    const { name, image = '', command = [], args = [], workingDir, imagePullPolicy } = declared;
    const { parameters = [], artifacts = [] } = (name === 'main' && request.template.outputs) || {};
    const { entrypoint = [], cmd = [] } = (command.length === 0 && own(request.config.images, image)) || {};
    const { runAsUser, runAsGroup } = { ...pod.spec?.securityContext, ...declared.securityContext };
    const filled = (words: string[], otherwise: string[]): string[] =>
      words.length > 0 ? words.map((word) => expanded(word, env)) : otherwise;
    return {
      name,
      run: request.workflow.uid,
      folder,
      image,
      imagePullPolicy,
      command: filled(command, entrypoint),
      args: filled(args, cmd),
      env: new Map([['HOSTNAME', request.podName], ['ARGO_PROGRESS_FILE', '/dev/null'], ...env]),
      workingDir,
      user: runAsUser === undefined ? undefined : [runAsUser, runAsGroup ?? []].flat().join(':'),
      hostAliases: pod.spec?.hostAliases ?? [],
      outputs: [...parameters.map(({ valueFrom }) => valueFrom?.path), ...artifacts.map(({ path }) => path)].flatMap(
        (path) => path || [],
      ),
    };
  }

  async #runInits(inits: readonly Container[], startHelper: (container: Container) => void): Promise<boolean> {
    for (const init of inits) {
      if (init.restartPolicy === 'Always') {
        startHelper(init);
        continue;
      }
      const exit = await this.#runContainer(init.name);
      this.#status.ended(init.name, exit);
      if (exit.code !== 0) return false;
    }
    return true;
  }

  #runMains(): Promise<ContainerExit[]> {
    const { containers: members = [], retryStrategy } = this.#job.request.template.containerSet ?? {};
    const delayMs = parseDuration(retryStrategy?.duration || 0);
    const { signal } = this.#stopping;
    const runs = new Map<string, Promise<ContainerExit>>();
    const runOnce = (name: string): Promise<ContainerExit> => {
      const known = runs.get(name) ?? run(name);
      runs.set(name, known);
      return known;
    };
    const run = async (name: string): Promise<ContainerExit> => {
      const before = await Promise.all((members.find((each) => each.name === name)?.dependencies ?? []).map(runOnce));
      const isSkipped = before.some(({ code }) => code !== 0);
      const message = 'the command was not run, as an input or a dependency failed';
      let exit: Exit = isSkipped ? { code: faultExitCode, message } : await this.#runContainer(name);
      for (let left = isSkipped ? 0 : Number(retryStrategy?.retries ?? 0); left > 0 && exit.code !== 0; left--) {
        if (!(await sleep(delayMs, true, { signal }).catch(() => false))) break;
        exit = await this.#runContainer(name);
      }
      this.#status.ended(name, exit);
      return { container: name, code: exit.code, ending: isSkipped ? 'skipped' : 'ran' };
    };
    return Promise.all(this.#job.mains.map(({ name }) => runOnce(name)));
  }

  async #runContainer(name: string): Promise<Exit> {
    const container = this.#containers.get(name);
    if (!container || this.#stopping.signal.aborted)
      return { code: 143, message: 'stopped before the command started' };
    this.#status.started(name);
    const exit = await container
      .run()
      .catch((error: unknown): Exit => ({ code: 128, reason: 'StartError', message: messageOf(error) }));
    return { ...exit, message: this.#secrets.mask(exit.message) };
  }
}
