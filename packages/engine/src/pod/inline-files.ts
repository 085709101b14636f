import type { Container } from '@tiphys/core';
import { StepError } from '../step-error.ts';
import type { StepPodRequest } from './contract.ts';
import type { Draft } from './draft.ts';
import { addExecutorDefaults } from './executor-defaults.ts';
import { isForWindows } from './pod-settings.ts';

/** Linux allows one argument 128 KiB. It is a multiple of 4, so that each piece is base64 by itself. */
const pieceLength = 96 * 1024;
/** Of etcd's 1.5 MiB for the pod. */
const longestContent = 1024 * 1024;
const writeFiles = `const [, ...words] = process.argv;
for (let i = 0; i < words.length; i += 2) fs.appendFileSync(words[i], words[i + 1], { encoding: 'base64', mode: 0o755 });`;

/** Replaces the pod's ConfigMaps by empty folders, and an init container that writes their files there. */
export function inlineFiles(draft: Draft, request: StepPodRequest, executor: Container): void {
  const { spec, configMaps } = draft;
  const files = new Map(configMaps.map((configMap) => [configMap.metadata.name, configMap]));
  const volumes = (spec.volumes ?? []).filter(({ configMap }) => files.has(configMap?.name));
  const args = volumes.flatMap(({ name: volume, configMap }) => {
    const { data = {}, binaryData = {} } = files.get(configMap?.name) ?? {};
    const encoded = Object.entries(data).map(([name, text]) => [name, Buffer.from(text).toString('base64')] as const);
    return [...encoded, ...Object.entries(binaryData)].flatMap(([name, content]) =>
      piecesOf(content).flatMap((piece) => [`/files/${volume}/${name}`, piece]),
    );
  });

  const allowsInit = !draft.virtual && request.config.initContainers !== 'Never' && !isForWindows(spec);
  if (!allowsInit || args.join('').length > longestContent) {
    throw new StepError(
      `the namespace's quota allows no more ConfigMaps, and ${allowsInit ? "this step's files are too large to go in its pod" : 'this pod can have no init container to write its files'}. Raise the quota, or delete old workflows.`,
    );
  }
  const { image, imagePullPolicy, resources, securityContext } = executor;
  const writer: Container = {
    name: 'argo-files',
    image,
    imagePullPolicy,
    resources,
    securityContext,
    command: ['node', '-e', writeFiles],
    args,
    volumeMounts: volumes.map(({ name }) => ({ name, mountPath: `/files/${name}` })),
  };
  addExecutorDefaults([writer], draft, request.config);
  spec.initContainers = [writer, ...(spec.initContainers ?? [])];
  spec.volumes = spec.volumes?.map((volume) =>
    volumes.includes(volume) ? { name: volume.name, emptyDir: {} } : volume,
  );
  draft.configMaps = [];
}

function piecesOf(content: string): string[] {
  const count = Math.max(1, Math.ceil(content.length / pieceLength));
  return Array.from({ length: count }, (_, index) => content.slice(index * pieceLength, (index + 1) * pieceLength));
}
