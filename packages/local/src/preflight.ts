import {
  kindOf,
  secretOf,
  type Container,
  type Parameter,
  type Template,
  type Workflow,
  type WorkflowSpec,
} from '@tiphys/core';
import { StepError } from '@tiphys/engine';
import { podSettings } from '@tiphys/engine/offline';
import { hasTags } from '@tiphys/expr';
import { specIn } from '@tiphys/plan';
import { environmentOf } from './environment.ts';
import type { Folders } from './folders.ts';
import { lacksOutput, type Mocks } from './mocks.ts';
import { checkPod } from './refusals.ts';
import type { Runtime } from './runtimes/contract.ts';
import { entriesOf, valueOf, type Sources } from './sources.ts';
import { callsIn, nameOf, type Call } from './steps.ts';
import { localVolume } from './volumes.ts';

interface Setting {
  sources: Sources;
  folders: Folders;
  runtime: Runtime;
  mocks: Mocks;
}

/** Throws an error that names all that the workflow needs of a cluster, on any branch. What a tag decides is refused at its step. */
export function checkBeforeRun(workflow: Workflow, setting: Setting): void {
  const { sources, mocks } = setting;
  const spec = specIn(sources, workflow);
  mocks.check(callsIn(spec, sources, { depth: mocks.depth }));
  const calls = callsIn(spec, sources, { depth: mocks.depth, skips: ({ path }) => mocks.of(path).size > 0 });
  const faults = [
    faultOf('the workflow', () => checkSources(spec, spec.arguments?.parameters, sources)),
    ...calls.map((call) => faultOf(`step "${nameOf(call)}"`, () => checkCall(call, spec, setting))),
  ].flat();
  if (faults.length === 0) return;
  const remedy = 'To leave a step out, mock it with --mock STEP, --fail STEP or --output STEP.NAME=VALUE.';
  throw new Error(['nothing was run.', ...new Set(faults), remedy].join('\n'));
}

function faultOf(subject: string, check: () => void): string[] {
  try {
    check();
    return [];
  } catch (error) {
    if (!(error instanceof StepError)) throw error;
    return [`${subject}: ${error.message}`];
  }
}

function checkCall(call: Call, spec: WorkflowSpec, setting: Setting): void {
  const { template, path, target } = call;
  const { sources, mocks } = setting;
  if (!template) {
    if (hasTags(target)) return;
    throw new StepError(
      `the template ${target.templateRef?.name ?? target.template} is in none of the files. Name a file that holds it.`,
    );
  }
  const given = mocks.of(path);
  if (given.size > 0) {
    const isOpen = ({ name, value, valueFrom }: Parameter): boolean =>
      (given.get(name) ?? value ?? valueFrom?.default) === undefined;
    const open = Number(given.get('exitCode') ?? 0) === 0 && template.outputs?.parameters?.find(isOpen);
    if (open) throw new StepError(lacksOutput(call, open.name));
    return;
  }
  const passed = call.arguments?.parameters ?? [];
  const isPassed = ({ name }: Parameter): boolean =>
    [...passed, ...(path.length === 1 ? (spec.arguments?.parameters ?? []) : [])].some((each) => each.name === name);
  checkSources(
    template,
    [...passed, ...(template.inputs?.parameters ?? []).filter((each) => !isPassed(each))],
    sources,
  );
  const kind = kindOf(template);
  if (kind === 'resource' || kind === 'plugin' || kind === 'data')
    throw new StepError(`a ${kind} template needs a cluster.`);
  for (const { valueFrom: { secretKeyRef } = {} } of plain(template.http?.headers))
    if (secretKeyRef) valueOf(sources, 'Secret', secretKeyRef);
  if (template.container ?? template.script ?? template.containerSet) checkContainers(template, spec, setting);
}

function checkSources(
  { synchronization }: Template | WorkflowSpec,
  parameters: Parameter[] | undefined,
  sources: Sources,
): void {
  for (const parameter of plain(parameters)) {
    const secret = secretOf(parameter);
    if (secret) valueOf(sources, 'Secret', secret);
    const { configMapKeyRef, default: fallback } = parameter.valueFrom ?? {};
    if (configMapKeyRef && (parameter.value ?? fallback) === undefined)
      entriesOf(sources, 'ConfigMap', configMapKeyRef);
  }
  for (const { configMapKeyRef, database } of plain(synchronization?.semaphores)) {
    if (database) throw new StepError('a semaphore in the database needs a cluster.');
    if (configMapKeyRef) valueOf(sources, 'ConfigMap', configMapKeyRef);
  }
}

function checkContainers(template: Template, spec: WorkflowSpec, { sources, folders, runtime }: Setting): void {
  const { container, script, containerSet, sidecars = [], initContainers = [] } = template;
  const mains: Partial<Container>[] = (containerSet?.containers ?? [container ?? script ?? {}]).map((main) => ({
    ...sources.config.mainContainer,
    ...main,
    volumeMounts: [...(main.volumeMounts ?? []), ...(containerSet?.volumeMounts ?? [])],
  }));
  const containers = [...mains, ...sidecars, ...initContainers];
  // A patch may give a container its command.
  const isPatched = Boolean(template.podSpecPatch ?? spec.podSpecPatch);
  const checked = containers.map((each) =>
    isPatched || hasTags(each.image) ? { command: ['unknown'], ...each } : each,
  );
  checkPod({ template, spec: podSettings(spec, template), containers: checked, config: sources.config }, runtime);

  const pod = { metadata: {} };
  for (const { env, envFrom } of containers) environmentOf({ env: plain(env), envFrom: plain(envFrom) }, pod, sources);
  const mounted = new Set(containers.flatMap(({ volumeMounts = [] }) => volumeMounts.map(({ name }) => name)));
  const volumes = new Map(
    [...(spec.volumes ?? []), ...(template.volumes ?? [])].map((volume) => [volume.name, volume]),
  );
  for (const volume of plain([...volumes.values()]))
    if (mounted.has(volume.name)) localVolume(volume, { pod, sources, folders, ownClaims: new Map() });
}

function plain<T>(items: readonly T[] = []): T[] {
  return items.filter((item) => !hasTags(item));
}
