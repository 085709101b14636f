import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { publish } from '../shared-folder.ts';

const headerBytes = 9;

export interface Message {
  letter: string;
  text: string;
}

/** The executor's end of the socket that apps/executor/launcher/worker.h describes. */
export class LauncherLink {
  readonly #gone = new AbortController();
  readonly #socket: Socket;
  #received = Buffer.alloc(0);
  #onData = (): void => {};

  /** Takes the first connection and no other, and that comes before any step has run. */
  static async open(nameFile: string, signal: AbortSignal): Promise<LauncherLink> {
    const name = `tiphys-${randomUUID()}`;
    const server = createServer().listen(`\0${name}`);
    try {
      await once(server, 'listening');
      const [[socket]] = await Promise.all([once(server, 'connection', { signal }), publish(nameFile, name)]);
      return new LauncherLink(socket as Socket);
    } finally {
      server.close();
    }
  }

  constructor(socket: Socket) {
    this.#socket = socket;
    socket.on('error', () => {});
    socket.on('data', (chunk: Buffer) => {
      this.#received = Buffer.concat([this.#received, chunk]);
      this.#onData();
    });
    socket.on('close', () => {
      this.#gone.abort();
      this.#onData();
    });
  }

  /** Aborts when the launcher has ended. */
  get gone(): AbortSignal {
    return this.#gone.signal;
  }

  send(letter: 'R' | 'T' | 'K' | 'C', text = ''): void {
    this.#socket.write(`${letter}${Buffer.byteLength(text).toString(16).padStart(8, '0')}${text}`);
  }

  /** Undefined once the launcher has ended. */
  async receive(): Promise<Message | undefined> {
    for (;;) {
      const bytes = this.#received;
      const end = headerBytes + Number.parseInt(bytes.toString('latin1', 1, headerBytes), 16);
      if (bytes.length >= end) {
        this.#received = bytes.subarray(end);
        return { letter: bytes.toString('latin1', 0, 1), text: bytes.toString('utf8', headerBytes, end) };
      }
      if (this.gone.aborted) return undefined;
      await new Promise<void>((resolve) => (this.#onData = resolve));
    }
  }

  close(): void {
    this.#socket.destroy();
  }
}
