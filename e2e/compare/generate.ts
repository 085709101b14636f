// Turns a recipe into a workflow. Each step prints all that it can see, and changes its input, so the logs tell the rest.
// What cannot work on Argo is left out.
import type { Container, DagTask, Template, Workflow } from '@tiphys/core';
import type { Recipe, StepRecipe } from './recipe.ts';

const image = 'busybox';
const word = '{{inputs.parameters.word}}';
const sh = (script: string): Pick<Container, 'image' | 'command'> => ({ image, command: ['sh', '-ec', script] });
const inputs = { parameters: [{ name: 'word' }] };
const say: Template = { name: 'say', inputs, container: { image, command: ['echo', word] } };
const saying = (value: string): DagTask['arguments'] => ({ parameters: [{ name: 'word', value }] });

interface Step extends StepRecipe {
  name: string;
  /** `steps` or `tasks`. */
  root: string;
  /** The step before, if its outputs can be read. */
  earlier?: Step;
}

export function workflowOf({ steps: recipes, isDag, podUser, hasExitHandler }: Recipe): Workflow {
  const steps: Step[] = [];
  for (const [index, recipe] of recipes.entries()) {
    const last = steps.at(-1);
    const isReadable = last && !last.loop && last.when !== 'does not hold' && last.ending !== 'fails';
    steps.push({ ...recipe, name: `s${index}`, root: isDag ? 'tasks' : 'steps', ...(isReadable && { earlier: last }) });
  }
  const calls = steps.map(callOf);
  const main: Template = isDag
    ? {
        dag: {
          tasks: calls.map((call, index) => ({ ...call, ...(index > 0 && { dependencies: [`s${index - 1}`] }) })),
        },
      }
    : { steps: calls.map((call) => [call]) };
  const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } };
  const last: Template = { name: 'last', container: { image, command: ['echo', '{{workflow.status}}'] } };
  return {
    metadata: { generateName: 'generated-' },
    spec: {
      entrypoint: 'main',
      arguments: {
        parameters: [
          { name: 'label', value: 'of {{workflow.name}}' },
          { name: 'plain', value: 'text' },
          ...(steps.some((step) => step.word === 'pod') ? [{ name: 'pod', value: 'in {{pod.name}}' }] : []),
        ],
      },
      ...(podUser && { securityContext: { runAsUser: podUser } }),
      ...(hasExitHandler && { onExit: 'last' }),
      ...(steps.some(({ volume }) => volume === 'claim') && {
        volumeClaimTemplates: [{ metadata: { name: 'claim' }, spec: claim }],
      }),
      templates: [{ name: 'main', ...main }, ...steps.map(templateOf), say, last],
    },
  };
}

function callOf(step: Step): DagTask {
  const { name, root, earlier, loop, ending, hook, when } = step;
  const loops = {
    withItems: { withItems: ['a', 2] },
    withSequence: { withSequence: { start: 9, end: 10, format: '%02d' } },
    withParam: { withParam: '[{"k": "v"}, true]' },
  };
  const hooks = {
    exit: { exit: { template: 'say', arguments: saying('exit') } },
    expression: {
      done: { expression: `${root}.${name}.status == "Succeeded"`, template: 'say', arguments: saying('done') },
    },
  };
  return {
    name,
    template: name,
    arguments: {
      ...saying(`${wordOf(step)}${loop ? ' {{item}}' : ''}`),
      ...(takesFolder(step) && {
        artifacts: [{ name: 'in', from: `{{${root}.${earlier?.name}.outputs.artifacts.out}}` }],
      }),
    },
    ...(loop && loops[loop]),
    ...(ending === 'is forgiven' && { continueOn: { failed: true } }),
    // What the hooks of a loop do is an intended difference.
    ...(hook && !loop && { hooks: hooks[hook] }),
    ...(when && { when: `'{{workflow.parameters.label}}' ${when === 'holds' ? '!=' : '=='} other` }),
  };
}

function wordOf({ word: choice, root, earlier, ending, loop }: Step): string {
  const ofEarlier = `${root}.${earlier?.name}`;
  const output = earlier?.parameter === 'result' ? 'result' : 'parameters.value';
  const words = {
    // Argo has neither name in these arguments, so the script uses those tags.
    step: undefined,
    pod: undefined,
    retries: ending === 'is retried' && !(loop && root === 'tasks') && '{{retries}} {{= asInt(retries) + 1 }}',
    earlier: earlier?.parameter && `{{${ofEarlier}.outputs.${output}}}`,
    expression: '{{= sprig.upper(workflow.parameters.plain) + "-" + string(len([1, 2])) }}',
    global: '{{workflow.parameters.label}}',
    status: earlier && `{{${ofEarlier}.status}} {{${ofEarlier}.exitCode}}`,
    quotes: String.raw`"a" 'b' \n $HOME`,
  };
  return (choice && words[choice]) || 'plain';
}

/** Argo lets only its executor's user read a folder of `archive: none`. */
function takesFolder({ input, earlier, user }: Step): boolean {
  return input !== undefined && earlier?.artifact !== undefined && !(user && earlier.archive === 'none');
}

/** The members of a loop, and the attempts of a step, would meet each other's files on a claim. */
function isAlone({ volume, loop, ending }: Step): boolean {
  return volume !== 'claim' || !(loop || ending === 'is retried');
}

function templateOf(step: Step): Template {
  const { name, kind, user, volume, watcher, artifact, archive, parameter, ending } = step;
  const input = step.input === '/work/in' && takesFolder(step) && !isAlone(step) ? '/in' : step.input;
  const mounts = volume && { volumeMounts: [{ name: volume === 'claim' ? 'claim' : 'scratch', mountPath: '/work' }] };
  // Without a volume, only root may make /work. On a claim, each step needs paths of its own.
  const at = (path: string): string => (path.startsWith('/work') ? `${volume ? '' : '/tmp'}${path}-${name}` : path);
  const inputPath = input && at(input);
  const file = takesFolder(step) ? `${inputPath}/sub/file` : inputPath;
  const script = scriptOf(step, { file, artifact: artifact && at(artifact), parameter: parameter && at(parameter) });
  const main: Partial<Container> = {
    env: [{ name: 'WORD', value: word }],
    ...(user && { securityContext: { runAsUser: user } }),
    ...(file && watcher === 'workingDir' && takesFolder(step) && { workingDir: `${inputPath}/sub` }),
    ...(file && watcher === 'startupProbe' && { startupProbe: { exec: { command: ['test', '-s', file] } } }),
    ...(file && watcher === 'postStart' && { lifecycle: { postStart: { exec: { command: ['test', '-s', file] } } } }),
  };
  const reader = { name: 'reader', mirrorVolumeMounts: true, ...sh(`head -1 ${file}`) };
  const first = {
    name: 'first',
    ...sh(file && mounts && input?.startsWith('/work') ? `head -1 ${file}` : 'echo first'),
  };
  const bodies = {
    container: { container: { ...main, ...mounts, ...sh(script) } },
    script: { script: { ...main, ...mounts, image, command: ['sh', '-e'], source: `touch "$0.beside"\n${script}` } },
    containerSet: {
      containerSet: {
        ...mounts,
        containers: [first, { ...main, ...sh(script), name: 'main', dependencies: ['first'] }],
      },
    },
  };
  return {
    name,
    ...bodies[kind ?? 'container'],
    ...(volume === 'emptyDir' && { volumes: [{ name: 'scratch', emptyDir: {} }] }),
    ...(file && watcher === 'sidecar' && { sidecars: [{ ...reader, ...sh(`test -s ${file}; exec sleep 60`) }] }),
    ...(file && watcher === 'initContainer' && { initContainers: [reader] }),
    ...(ending === 'is retried' && { retryStrategy: { limit: 1 } }),
    inputs: {
      ...inputs,
      ...(inputPath && {
        artifacts: [{ name: 'in', path: inputPath, ...(!takesFolder(step) && { raw: { data: 'raw\n' } }) }],
      }),
    },
    outputs: {
      ...(artifact && {
        artifacts: [{ name: 'out', path: at(artifact), ...(archive && { archive: { [archive]: {} } }) }],
      }),
      ...(parameter &&
        parameter !== 'result' && { parameters: [{ name: 'value', valueFrom: { path: at(parameter) } }] }),
    },
  };
}

function scriptOf(step: Step, paths: Partial<Record<'file' | 'artifact' | 'parameter', string>>): string {
  const { file, artifact, parameter } = paths;
  const { volume, watcher, ending, earlier } = step;
  // Argo gives the files of `archive: none` to their owner alone.
  const isOpen = !takesFolder(step) || earlier?.archive !== 'none';
  const exits = { fails: 'exit 3', 'is forgiven': 'exit 4', 'is retried': '[ {{retries}} = 1 ]' };
  const lines = [
    'printf "%s as %s in %s\\n" "$WORD" "$(id -u)" "$PWD"',
    step.word === 'step' && `echo '{{${step.root}.name}}'`,
    step.word === 'pod' && `echo '{{pod.name}} {{workflow.parameters.pod}}'`,
    file && `head -1 ${file}${isOpen && isAlone(step) ? `; echo more >>${file}` : ''}`,
    volume === 'claim' && `mkdir -p /work/shared; echo ${step.name} >>/work/shared/steps`,
    artifact && `mkdir -p ${artifact}/sub; echo ${step.name} >${artifact}/sub/file; echo top >${artifact}/top`,
    parameter && parameter !== 'result' && `mkdir -p $(dirname ${parameter}); echo ${step.name} value >${parameter}`,
    // A hook or a probe that outlives the command fails.
    file && (watcher === 'postStart' || watcher === 'sidecar') && 'sleep 2',
    ending && exits[ending],
  ];
  return lines.filter(Boolean).join('\n');
}
