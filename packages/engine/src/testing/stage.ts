import { annotations, cloneJson, findLooseEnds, formatTime, isFinished, readYaml, requestPatch } from '@tiphys/core';
import { frame } from '@tiphys/step-protocol';
import { expect } from 'vitest';
import { InMemoryDriver, later } from '../lifecycle/in-memory-driver.ts';
import { exited, running, withStates } from '../pod/testing/pods.ts';
import { intervene } from '../requests/intervene.ts';
import { LockTable } from '../sharing/lock-table.ts';
import { heldLocks } from '../sharing/locks.ts';
import { StageChunks } from './stage-chunks.ts';

const repository = { s3: { endpoint: 's3', bucket: 'bucket' } };
const image = { image: 'busybox' };
const text = { name: 'text', default: '' };

/** Templates that every test may call. A pod does what its command says: see `Stage.end`. */
const stock = [
  { name: 'ok', container: { ...image, command: ['exit', '0'] } },
  { name: 'fail', container: { ...image, command: ['exit', '1'] } },
  { name: 'gate', container: { ...image, command: ['exit', '{{workflow.parameters.code}}'] } },
  { name: 'hang', container: { ...image, command: ['hang'] } },
  { name: 'daemon', daemon: true, container: { ...image, command: ['hang'] } },
  {
    name: 'exit',
    inputs: { parameters: [text] },
    container: { ...image, command: ['exit', '{{inputs.parameters.text}}'] },
  },
  {
    name: 'say',
    inputs: { parameters: [text] },
    container: { ...image, command: ['say', '{{inputs.parameters.text}}'] },
    outputs: { parameters: [{ name: 'text', valueFrom: { path: '/text' } }] },
  },
  { name: 'wait', suspend: {} },
];

export interface StageOptions {
  /** Throw the engine away after every event, and build it again from what is stored. */
  rebuilds?: boolean;
  /** Goes on from here, and ignores the spec. */
  stored?: { now: number; workflow: object; pods: any[] };
  config?: object;
  annotations?: Record<string, string>;
  isTraced?: (traceId: string) => boolean;
  /** The volume claim that has the name already. */
  claim?: object;
  configMaps?: Record<string, any>;
  managedNamespace?: string;
  /** The UIDs of other workflows that exist. */
  workflows?: string[];
  /** Effects that fail each time, by their kind and name, such as `getConfigMap cache`. */
  failures?: Record<string, { message: string; transient: boolean }>;
  /** Specs of WorkflowTemplates as YAML, by name. */
  templates?: Record<string, string>;
  /** Gives the controller a database, and says when nodes move there. */
  chunking?: { from: number; size: number };
}

/** One workflow against the pure engine, with a cluster that does at once whatever it is asked. */
export class Stage {
  workflow: any;
  now = Date.parse('2030-01-01T00:00:00Z');
  readonly pods = new Map<string, any>();
  readonly tasks = new Map<string, any>();
  /** Every effect so far, each with the status that was stored at the time. */
  readonly effects: any[] = [];
  /** The steps that got a pod, in order. */
  readonly started: string[] = [];
  readonly options: StageOptions;
  readonly chunks = new StageChunks();
  /** The engine hears of no change to a pod, and a new one starts with none. */
  isWatchStalled = false;
  /** Pods that are expired or deleted run on until the test ends them. */
  isKubeletSilent = false;
  readonly #locks = new LockTable();
  readonly #driver = new InMemoryDriver({
    carryOut: (effect) => this.#carryOut(effect),
    store: (workflow) => cloneJson((this.workflow = cloneJson(workflow))),
  });
  #wakeAt: number | undefined;

  /** `spec` is YAML. Its field `main`, if it has one, is the template of the entry point. */
  constructor(spec: string | object, options: StageOptions = {}) {
    const { main, templates = [], ...rest } = (typeof spec === 'string' ? readYaml(spec) : spec) as any;
    const own = rest.workflowTemplateRef
      ? {}
      : {
          entrypoint: 'main',
          arguments: { parameters: [{ name: 'code', value: '1' }] },
          templates: [...(main ? [{ name: 'main', ...main }] : []), ...templates, ...stock],
        };
    const metadata = {
      name: 'wf',
      namespace: 'ns',
      uid: 'uid',
      creationTimestamp: formatTime(this.now),
      annotations: options.annotations,
    };
    this.workflow = options.stored?.workflow ?? { metadata, spec: { ...own, ...rest } };
    this.now = options.stored?.now ?? this.now;
    for (const pod of options.stored?.pods ?? []) this.pods.set(pod.metadata.name, pod);
    this.options = { configMaps: {}, ...options };
    this.rebuild();
  }

  get status() {
    return this.workflow.status;
  }

  get nodes(): any[] {
    return Object.values(this.status.nodes ?? {});
  }

  /** Phases by node name less `wf` and step-group indexes, groups and the root left out. */
  get phases(): Record<string, string> {
    const shown = this.nodes.filter(({ type, name }) => type !== 'StepGroup' && name !== 'wf');
    return Object.fromEntries(shown.map((node) => [shortName(node.name), node.phase]));
  }

  /** The steps whose pods have not ended. */
  get live(): string[] {
    return [...this.pods.values()].filter((pod) => !pod.ended).map(stepOf);
  }

  node(name: string) {
    const found =
      this.nodes.find((node) => node.name === name) ??
      this.nodes.find((node) => node.type !== 'StepGroup' && shortName(node.name) === name);
    if (!found) throw new Error(`no node ${name} among ${Object.keys(this.phases).join(', ')}`);
    return found;
  }

  childrenOf(name: string): string[] {
    return (this.node(name).children ?? []).map((id: string) => this.status.nodes[id].displayName);
  }

  input(name: string): string {
    return this.node(name).inputs.parameters[0].value;
  }

  /** The pod that was last made for the step, even if it has been deleted. */
  podOf(name: string) {
    return this.effects.findLast(({ kind, input }) => kind === 'createPod' && stepOf(input.pod) === name).input.pod;
  }

  /** Ends every pod that ends by itself, and lets time pass, until nothing more happens. */
  play(): this {
    for (let turns = 0; turns < 10_000; turns++) {
      const next = [...this.pods.values()].find((pod) => !pod.ended && (commandOf(pod)[0] !== 'hang' || !pod.status));
      if (next && commandOf(next)[0] === 'hang') this.start(stepOf(next));
      else if (next) this.end(stepOf(next));
      else if (this.#wakeAt === undefined) break;
      else this.pass(this.#wakeAt - this.now);
    }
    if (isFinished(this.status.phase)) expectTidy(this);
    return this;
  }

  start(step: string): this {
    return this.setPod(step, (pod) =>
      withStates(
        pod,
        statesOf(pod, () => running),
        { podIP: '10.0.0.9', startTime: formatTime(this.now) },
      ),
    );
  }

  /** `exit N` exits with N; `say TEXT` gives TEXT as its result and as every output parameter. */
  end(step: string, code?: number): this {
    this.now += 1000;
    return this.setPod(step, (pod) => ended(pod, code, this.now));
  }

  setPod(step: string, change: (pod: any) => any): this {
    const pod = [...this.pods.values()].find((each) => stepOf(each) === step);
    if (!pod) throw new Error(`no pod for ${step}; live are ${this.live.join(', ')}`);
    this.#store(pod.metadata.name, change(pod));
    return this.#happened();
  }

  answer(step: string, result: object): this {
    const nodeId = this.node(step).id;
    this.#storeTask(nodeId, { ...this.tasks.get(nodeId), result });
    return this.#happened();
  }

  pass(ms: number): this {
    this.now += ms;
    return this.#happened();
  }

  request(kind: string, options: object = {}, value?: string): this {
    const { metadata } = requestPatch({ kind, options, value } as any);
    return this.edit((workflow) => {
      Object.assign((workflow.metadata.labels ??= {}), metadata.labels);
      Object.assign((workflow.metadata.annotations ??= {}), metadata.annotations);
    });
  }

  /** Retries, and forgets what has started so far. */
  retry(options: object = { parameters: ['code=0'] }): this {
    this.started.length = 0;
    this.now += 1000;
    return this.request('retry', options);
  }

  edit(change: (workflow: any) => void): this {
    change(this.workflow);
    return this.rebuild();
  }

  rebuild(): this {
    const runtime = { executorImage: 'executor', architecture: 'amd64', launchers: { amd64: 'eA==' } };
    const { isTraced, managedNamespace, chunking } = this.options;
    const persistence = chunking && { nodeStatusOffLoad: true };
    const config = () => ({ artifactRepository: repository, persistence, ...this.options.config });
    const today = Object.entries(this.options.templates ?? {});
    const templates = new Map(today.map(([name, spec]) => [`namespaced/${name}`, { spec: readYaml(spec) as any }]));
    const sources = { config: config(), templates, chunks: this.chunks.selected };
    for (let next; (next = intervene(this.workflow, this.now, sources));) this.workflow = cloneJson(next.workflow);
    const settings = { config, runtime, controllerNamespace: 'argo', managedNamespace, isTraced, chunking };
    this.#driver.start(cloneJson(this.workflow), { ...settings, chunks: this.chunks.all });
    this.#locks.reset('uid', heldLocks(this.status?.synchronization));
    for (const [name, pod] of this.pods)
      if (!pod.completed && !this.isWatchStalled) this.#driver.observe({ kind: 'pod', name, pod });
    for (const [nodeId, entry] of this.tasks) this.#driver.observe({ kind: 'task', nodeId, entry });
    return this.#settle();
  }

  #happened(): this {
    return this.options.rebuilds ? this.rebuild() : this.#settle();
  }

  #settle(): this {
    this.#wakeAt = this.#driver.settle(this.now, 100_000).wakeAt;
    return this;
  }

  #carryOut({ kind, input, id }: any): unknown {
    this.effects.push({ kind, input, stored: this.status });
    const failure = this.options.failures?.[`${kind} ${input.name}`];
    if (!failure && kind !== 'acquireLocks') return this.#handle(kind, input);
    const onGrant = (result?: unknown) => this.#driver.observe({ kind: 'done', id, result });
    if (failure) this.#driver.observe({ kind: 'failed', id, ...failure });
    else this.#locks.apply({ ...input, owner: 'uid', rank: { priority: 0, createdAt: 0, key: 'wf' }, onGrant });
    return later;
  }

  #handle(kind: string, input: any): unknown {
    const { configMaps = {}, templates = {} } = this.options;
    const pod = this.pods.get(input.name)?.metadata.uid === input.uid ? this.pods.get(input.name) : undefined;
    switch (kind) {
      case 'getConfigMap':
        return configMaps[input.name] && { metadata: { name: input.name }, ...configMaps[input.name] };
      case 'getTemplate':
        return templates[input.name] && { metadata: { name: input.name }, spec: readYaml(templates[input.name]) };
      case 'saveMemo':
        configMaps[input.name] ??= {
          metadata: { labels: { 'workflows.argoproj.io/configmap-type': 'Cache' } },
          data: {},
        };
        return void (configMaps[input.name].data[input.key] = input.entry);
      case 'hasWorkflow':
        return this.options.workflows?.includes(input.uid) ?? false;
      case 'getPod':
        return this.pods.get(input.name);
      case 'listPods':
        return [...this.pods.values()].filter((each) => Boolean(each.completed) === input.completed);
      case 'createPod':
        return this.pods.get(input.pod.metadata.name) ?? this.#create(input.pod);
      case 'expirePod':
        if (pod && this.isKubeletSilent)
          return this.#store(input.name, { ...pod, spec: { ...pod.spec, activeDeadlineSeconds: 1 } });
        return pod && this.#store(input.name, ended(pod, 143, this.now));
      case 'deletePod':
        if (pod && this.isKubeletSilent && input.gracePeriodSeconds !== 0) {
          const deletion = { deletionTimestamp: formatTime(this.now + 30_000), deletionGracePeriodSeconds: 30 };
          return this.#store(input.name, { ...pod, metadata: { ...deletion, ...pod.metadata } });
        }
        return pod && this.#store(input.name, undefined);
      case 'releasePod':
        return (
          pod &&
          this.#store(input.name, { ...pod, completed: input.completed, metadata: { ...pod.metadata, finalizers: [] } })
        );
      case 'assignTask':
        return this.#storeTask(input.request.nodeId, {
          attempt: input.request.attempt,
          nodeName: input.request.nodeName,
        });
      case 'dropTask':
        return this.tasks.get(input.nodeId)?.attempt === input.attempt && this.#storeTask(input.nodeId, undefined);
      case 'saveChunk':
        return this.chunks.save(input.number, input.chunk);
      case 'getChunk':
        return this.chunks.get(input.key);
      case 'createClaim':
        return this.options.claim ?? input.claim;
      case 'releaseLocks':
        return this.#locks.release('uid', input.holder);
      default:
        return undefined;
    }
  }

  #create(wanted: any) {
    const pod = { ...wanted, metadata: { ...wanted.metadata, uid: `pod-${this.effects.length}` } };
    this.started.push(stepOf(pod));
    this.#store(pod.metadata.name, pod);
    return pod;
  }

  #store(name: string, pod: any) {
    if (pod) this.pods.set(name, pod);
    else this.pods.delete(name);
    if (!this.isWatchStalled) this.#driver.observe({ kind: 'pod', name, pod: pod?.completed ? undefined : pod });
  }

  #storeTask(nodeId: string, entry: object | undefined) {
    if (entry) this.tasks.set(nodeId, entry);
    else this.tasks.delete(nodeId);
    this.#driver.observe({ kind: 'task', nodeId, entry });
  }
}

function expectTidy(stage: Stage) {
  expect(findLooseEnds(stage.status)).toEqual([]);
  expect(stage.live).toEqual([]);
  expect([...stage.pods.values()].filter((pod) => !pod.completed).map(stepOf)).toEqual([]);
  expect([...stage.tasks.keys()]).toEqual([]);
}

/** Plays the workflow with one engine, and again with a new engine after every event. Both must store the same. */
export function play(spec: string, options: StageOptions = {}, act: (stage: Stage) => unknown = () => {}): Stage {
  const [kept, rebuilt] = [false, true].map((rebuilds) => {
    const stage = new Stage(spec, { ...cloneJson(options), rebuilds });
    act(stage);
    return stage.play();
  });
  expect(rebuilt.status).toEqual(kept.status);
  expect(rebuilt.started).toEqual(kept.started);
  return kept;
}

const shortName = (name: string) => name.replace(/\[\d+\]\./g, '.').replace(/^wf\./, '');
const stepOf = (pod: any): string => shortName(pod.metadata.annotations[annotations.nodeName]);
const statesOf = (pod: any, state: (name: string) => object) =>
  Object.fromEntries(pod.spec.containers.map(({ name }: any) => [name, state(name)]));

export function commandOf(pod: any): string[] {
  const { command, args = [] } = pod.spec.containers.findLast(({ name }: any) => name !== 'wait');
  const all = [...command, ...args];
  return all.slice(all.findIndex((word) => ['exit', 'say', 'hang'].includes(word)));
}

function ended(pod: any, givenCode: number | undefined, now: number) {
  const [verb, operand = ''] = commandOf(pod);
  const code = givenCode ?? (verb === 'exit' ? Number(operand) : 0);
  const artifacts = [{ name: 'file', s3: { key: `${pod.metadata.name}/file` } }];
  const outputs = verb === 'say' ? { result: operand, parameters: [{ name: 'text', value: operand }], artifacts } : {};
  const finishedAt = formatTime(now);
  const message = frame('json', JSON.stringify({ outputs }));
  const states = statesOf(pod, (name) =>
    name === 'wait' ? exited(0, { message, finishedAt }) : exited(code, { finishedAt }),
  );
  return { ...withStates(pod, states), ended: true };
}
