import { annotations, messageOf, nodesOf, own } from '@tiphys/core';
import type { Artifact, ArtifactLocation, NodeStatus, Outputs, Pod, Workflow } from '@tiphys/core';
import { logOf } from '../support/diagnostics.ts';
import { describeArtifact } from './artifacts.ts';

/** What came of a workflow, in words that are the same for any run of it. `WF` stands for the workflow's name. */
export interface Outcome {
  /** By keys such as `WF[0].build: phase`. */
  facts: Record<string, string>;
  /** By node. They are not compared, but explain a difference. */
  messages: Record<string, string>;
}

type Facts = [string, string | undefined][];

const enginesOwn = /^(init|wait|artifact-plugin-.*)$/;
/** What either engine adds to a container's log. */
const enginesLine = /\bargo=true\b|^Error: (exit status \d+|.*dependency.*|failed to .*)$|^tiphys: /;

export async function observe(
  workflow: Workflow,
  pods: readonly Pod[],
  repository: ArtifactLocation,
): Promise<Outcome> {
  const { metadata, status = {} } = workflow;
  const nodes = nodesOf(status);
  const outputsOf = (outputs: Outputs | undefined): Promise<Facts> => outputFacts(outputs, repository);
  const subjects = new Map<string, Facts>([
    ['workflow', [['phase', status.phase], ...(await outputsOf(status.outputs))]],
  ]);
  for (const node of Object.values(nodes)) {
    const pod = pods.find((each) => each.metadata.annotations?.[annotations.nodeId] === node.id);
    const nameOf = (id: string | undefined): string | undefined => own(nodes, id ?? '')?.name;
    subjects.set(node.name, [...nodeFacts(node, nameOf), ...(await outputsOf(node.outputs)), ...(await logFacts(pod))]);
  }

  const general = (text: string): string =>
    text
      .replaceAll(metadata.uid ?? '', 'UID')
      .replaceAll(metadata.namespace ?? '', 'NAMESPACE')
      .replaceAll(metadata.name ?? '', 'WF');
  const facts = [...subjects].flatMap(([subject, found]) =>
    found.flatMap(([key, value]) => (value === undefined ? [] : [[general(`${subject}: ${key}`), general(value)]])),
  );
  const messages = [{ name: 'workflow', message: status.message }, ...Object.values(nodes)].flatMap(
    ({ name, message }) => (message ? [[general(name), general(message)]] : []),
  );
  return { facts: Object.fromEntries(facts), messages: Object.fromEntries(messages) } as Outcome;
}

function nodeFacts(node: NodeStatus, nameOf: (id: string | undefined) => string | undefined): Facts {
  const { parameters = [], artifacts = [] } = node.inputs ?? {};
  return [
    ['phase', node.phase],
    ['type', node.type],
    ['displayName', node.displayName],
    ['template', node.templateName ?? (node.templateRef && `${node.templateRef.name}/${node.templateRef.template}`)],
    ['boundary', nameOf(node.boundaryID)],
    [
      'children',
      node.children
        ?.map((id) => nameOf(id) ?? id)
        .sort()
        .join(' '),
    ],
    ...parameters.map(({ name, value }): Facts[number] => [`input parameter ${name}`, value]),
    ...artifacts.map(({ name, path }): Facts[number] => [`input artifact ${name}`, path ?? '']),
  ];
}

async function outputFacts(outputs: Outputs = {}, repository: ArtifactLocation): Promise<Facts> {
  const { result, exitCode, parameters = [], artifacts = [] } = outputs;
  const describe = async (artifact: Artifact): Promise<Facts[number]> => [
    `output artifact ${artifact.name}`,
    await describeArtifact(artifact, repository, artifact.name.endsWith('-logs') ? ownLines : String),
  ];
  return [
    ['result', result],
    ['exitCode', exitCode],
    ...parameters.map(({ name, value }): Facts[number] => [`output parameter ${name}`, value]),
    ...(await Promise.all(artifacts.map(describe))),
  ];
}

async function logFacts(pod: Pod | undefined): Promise<Facts> {
  if (!pod) return [];
  const statuses = [...(pod.status?.initContainerStatuses ?? []), ...(pod.status?.containerStatuses ?? [])];
  const started = statuses.filter(({ name, state }) => !enginesOwn.test(name) && !state?.waiting);
  const read = async ({ name: container }: { name: string }): Promise<Facts[number]> => [
    `log of ${container}`,
    ownLines(await logOf(pod, { container }).catch(messageOf)) || undefined,
  ];
  return Promise.all(started.map(read));
}

/** Sorted, since the order between the two streams is chance. */
function ownLines(log: string): string {
  return log
    .split('\n')
    .filter((line) => line && !enginesLine.test(line))
    .sort()
    .join('\n');
}
