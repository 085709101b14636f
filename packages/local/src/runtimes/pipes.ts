import { execFileSync } from 'node:child_process';
import { constants, mkdtempSync, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const batch = 32;
const spare: { read: number; write: number }[] = [];

/**
 * A real pipe. Node gives a child sockets, and on Linux a step that opens /dev/stderr fails on one. They are made in
 * batches, since only a program can make them.
 */
export function openPipe(): { reader: Socket; write: number } {
  const pipe = spare.pop();
  if (pipe) return { reader: new Socket({ fd: pipe.read, readable: true, writable: false }), write: pipe.write };
  const folder = mkdtempSync(join(tmpdir(), 'tiphys-pipes-'));
  try {
    const names = Array.from({ length: batch }, (_, index) => join(folder, String(index)));
    execFileSync('mkfifo', names);
    for (const name of names)
      spare.push({ read: openSync(name, constants.O_RDONLY | constants.O_NONBLOCK), write: openSync(name, 'w') });
  } finally {
    rmSync(folder, { recursive: true });
  }
  return openPipe();
}
