import { deflateRawSync } from 'node:zlib';
import { messageOf } from '@tiphys/core';
import { frame, type Report } from '@tiphys/engine/step-protocol';

/** The kubelet keeps 4 KiB of one termination message, and 12 KiB of a pod's in equal shares. */
const messageBytes = 4096;
const podBytes = 12_288;
/** Admission may have added containers that take a share, as a service mesh does. */
const injectedContainers = 2;
const longestError = 1500;

export interface Channels {
  /** Absent where the node returns no termination message. */
  messageSharers: number | undefined;
  writeMessage(text: string): Promise<void>;
  writeTaskResult(report: Report): Promise<void>;
}

/** Gets the report to the controller, by the termination message if it fits. Returns the error that was reported. */
export async function deliver(given: Report, channels: Channels): Promise<string | undefined> {
  const report = { ...given, error: given.error?.slice(0, longestError) };
  const { messageSharers } = channels;
  const roomFor = (sharers: number): number => Math.min(messageBytes, Math.floor(podBytes / sharers));
  const safeRoom = messageSharers ? roomFor(messageSharers + injectedContainers) : 0;

  const message = framed(report, safeRoom);
  if (message) {
    await channels.writeMessage(message);
    return report.error;
  }
  try {
    await channels.writeTaskResult(report);
  } catch (cause) {
    if (!messageSharers) return `this node returns outputs only in a WorkflowTaskResult, and ${messageOf(cause)}`;
    const tight = framed(report, roomFor(messageSharers));
    const size = Buffer.byteLength(JSON.stringify(report));
    const error = `outputs of ${size} bytes need a WorkflowTaskResult, and ${messageOf(cause)}`;
    await channels.writeMessage(tight ?? framedError({ exits: report.exits, error }, safeRoom));
    return tight ? report.error : error;
  }
  if (messageSharers) await channels.writeMessage(frame('json', JSON.stringify({ inTaskResult: true })));
  return report.error;
}

/** Readable if there is room, else compressed. Undefined if neither fits. */
function framed(report: Report, room: number): string | undefined {
  const json = JSON.stringify(report);
  const ifFits = (message: string): string | undefined => (Buffer.byteLength(message) <= room ? message : undefined);
  // The controller inflates no more than this, however well it packs.
  if (room === 0 || json.length > 256 * 1024) return undefined;
  return ifFits(frame('json', json)) ?? ifFits(frame('deflate', deflateRawSync(json).toString('base64')));
}

function framedError(report: Report & { error: string }, room: number): string {
  return framed(report, room) ?? frame('json', JSON.stringify({ error: report.error.slice(0, room - 50) }));
}
