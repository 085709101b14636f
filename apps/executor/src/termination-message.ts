import { closeSync, constants, ftruncateSync, openSync, writeSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { frame, outputNames, type Report } from '@tiphys/step-protocol';

/** The kubelet keeps 4 KiB of one termination message, and 12 KiB of a pod's in equal shares. */
const messageBytes = 4096;
const podBytes = 12_288;
/** No more than this is worth an attempt to compress it. */
const longestJson = 256 * 1024;

/** The bytes that are safe in a pod of so many containers. */
export function roomAmong(containers: number): number {
  return Math.min(messageBytes, Math.floor(podBytes / containers));
}

/** The file is a mount, so it cannot be renamed into place. Emptying it first would lose all to a kill just then. */
export function overwrite(path: string, text: string): void {
  const file = openSync(path, constants.O_WRONLY | constants.O_CREAT);
  try {
    ftruncateSync(file, writeSync(file, text, 0));
  } finally {
    closeSync(file);
  }
}

export function compressed(json: string): string {
  return frame('deflate', deflateRawSync(json).toString('base64'));
}

/** Readable if there is room, else compressed. Undefined if neither fits. */
export function framed(report: Report, room: number): string | undefined {
  const json = JSON.stringify(report);
  const ifFits = (message: string): string | undefined => (Buffer.byteLength(message) <= room ? message : undefined);
  if (room === 0 || json.length > longestJson) return undefined;
  return ifFits(frame('json', json)) ?? ifFits(compressed(json));
}

/** As much of a report as fits. The largest outputs give way first, and are then named as unsaved. */
export function abridged(report: Report, room: number): string {
  const { result, parameters = [], artifacts = [] } = report.outputs ?? {};
  const bySize = [
    ...(result === undefined ? [] : [{ output: result, name: outputNames.result }]),
    ...parameters.map((output) => ({ output, name: outputNames.parameter(output.name) })),
    ...artifacts.map((output) => ({ output, name: outputNames.artifact(output.name) })),
  ]
    .map((entry) => ({ ...entry, size: JSON.stringify(entry.output).length }))
    .sort((a, b) => a.size - b.size);

  function keeping(count: number): Report {
    const kept = new Set<unknown>(bySize.slice(0, count).map(({ output }) => output));
    const outputs = {
      result: kept.has(result) ? result : undefined,
      parameters: unlessEmpty(parameters.filter((output) => kept.has(output))),
      artifacts: unlessEmpty(artifacts.filter((output) => kept.has(output))),
    };
    const unsaved = unlessEmpty([...bySize.slice(count).map(({ name }) => name), ...(report.unsaved ?? [])]);
    return { ...report, outputs, unsaved };
  }

  let best: string | undefined;
  for (let [least, most] = [0, bySize.length]; least <= most;) {
    const count = Math.ceil((least + most) / 2);
    const message = framed(keeping(count), room);
    best = message ?? best;
    if (message) least = count + 1;
    else most = count - 1;
  }
  if (best) return best;

  const { isInterim, digests, exits, error, unsaved } = keeping(0);
  const bare = { isInterim, digests, unsaved: unsaved && [`${unsaved.length} outputs`] };
  return (
    framed({ ...bare, exits, error }, room) ??
    frame('json', JSON.stringify({ ...bare, error: error?.slice(0, Math.max(1, room - 250)) }))
  );
}

export function unlessEmpty<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}
