// The rules for a step's outputs, which the executor and a local run share.
import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { joinKey, keyOf, storeOf, withKey, type Artifact, type ArtifactLocation } from '@tiphys/core';

/** More could not be stored in a task result, let alone a workflow. */
export const largestValue = 1024 * 1024;

/** `chunks` may stop anywhere past `largestValue`. */
export interface KeptOutput {
  size: number;
  chunks: Buffer[];
}

export async function keptFile(file: string): Promise<KeptOutput> {
  const { size } = await stat(file);
  return { size, chunks: size <= largestValue + 1 ? [await readFile(file)] : [] };
}

export function resultIn(stdout: KeptOutput): string {
  const remedy = 'Write the data to a file and pass that as an artifact, and send logs to standard error.';
  return valueIn(stdout, { source: 'standard output', kind: 'result', remedy });
}

/** `path` is the file's name in the step. */
export async function readParameterFile(file: string, path: string): Promise<string> {
  if (!(await stat(file)).isFile()) throw new Error(`${path} is not a file. Pass a folder as an artifact.`);
  return valueIn(await keptFile(file), { source: path, kind: 'parameter', remedy: 'Pass it as an artifact.' });
}

/** The text, less one final newline. It is exact, or else an error. */
function valueIn({ size, chunks }: KeptOutput, words: Record<'source' | 'kind' | 'remedy', string>): string {
  const { source, kind, remedy } = words;
  const whole = size <= largestValue + 1 ? Buffer.concat(chunks) : undefined;
  const bytes = whole?.at(-1) === 0x0a ? whole.subarray(0, -1) : whole;
  if (!bytes || bytes.length > largestValue)
    throw new Error(`${source} has ${size} bytes, and a ${kind} holds 1 MiB. ${remedy}`);
  if (!isUtf8(bytes))
    throw new Error(`${source} is not UTF-8, and a ${kind} is text. Encode it with base64, or pass it as an artifact.`);
  return bytes.toString();
}

/** Gives the artifact a key in the step's folder. As in Argo, the status does not repeat the rest of the repository. */
export function inRepository(artifact: Artifact, archiveLocation: ArtifactLocation = {}, file: string): Artifact {
  const kind = storeOf(archiveLocation);
  const { plugin, artifactory, http } = archiveLocation;
  // A plugin's name says which sidecar a reader needs, and a URL cannot be split from its key.
  const store: ArtifactLocation = plugin || artifactory || http ? archiveLocation : {};
  const located = storeOf(artifact) || !kind ? artifact : { ...artifact, [kind]: store[kind] ?? {} };
  return withKey(located, joinKey(keyOf(archiveLocation) ?? '', file));
}
