import { createReadStream, createWriteStream } from 'node:fs';
import { chmod, cp, mkdir, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Server, ServerCredentials, type UntypedServiceImplementation } from '@grpc/grpc-js';
import { messageOf } from '@tiphys/core';
import { walk } from '../files.ts';
import { ArtifactServiceService, type Artifact } from '../generated/services/artifact_plugin.ts';

export interface PluginOptions {
  /** Where it keeps artifacts, unless an artifact's configuration has a line `root: PATH`. */
  root: string;
  /** False imitates a plugin from before SaveStream. */
  streams?: boolean;
  overrides?: UntypedServiceImplementation;
}

/** An artifact plugin that keeps artifacts in a folder. It never answers for a configuration with `hang: true`. */
export async function startPlugin(socket: string, { root, streams = true, overrides }: PluginOptions): Promise<Server> {
  async function placeOf({ plugin }: Artifact) {
    const configuration = plugin?.configuration ?? '';
    if (/^hang: true$/m.test(configuration)) await new Promise(() => {});
    return join(/^root: (.+)$/m.exec(configuration)?.[1] ?? root, join('/', plugin?.key ?? ''));
  }
  const answering = (work: (call: any) => Promise<object | void>) => (call: any, answer: any) =>
    void work(call).then(
      (fields) => answer(null, fields ?? { success: true }),
      (error) => answer(null, { error: messageOf(error) }),
    );
  const unary = (work: (place: string, request: any) => Promise<object | void>) =>
    answering(async ({ request }) =>
      work(await placeOf(request.artifact ?? request.inputArtifact ?? request.outputArtifact), request),
    );

  const streaming = {
    getCapabilities: answering(async () => ({ supportsSaveStream: true })),
    saveStream: answering(async (call) => {
      const frames = call.iterator({ destroyOnReturn: false });
      const place = await placeOf((await frames.next()).value.outputArtifact);
      await mkdir(dirname(place), { recursive: true });
      await pipeline(async function* () {
        for await (const { chunk } of frames) yield chunk;
      }, createWriteStream(place));
    }),
  };

  async function sendFile(call: any) {
    try {
      for await (const data of createReadStream(await placeOf(call.request.artifact))) {
        await new Promise((resolve) => call.write({ data }, resolve));
      }
      call.write({ isEnd: true });
    } catch (error) {
      call.write({ error: messageOf(error) });
    }
    call.end();
  }

  const server = new Server();
  server.addService(ArtifactServiceService, {
    load: unary((place, { path }) => cp(place, path, { recursive: true })),
    save: unary((place, { path }) => cp(path, place, { recursive: true })),
    delete: unary((place) => rm(place, { recursive: true, force: true })),
    isDirectory: unary(async (place) => ({ isDirectory: (await stat(place)).isDirectory() })),
    listObjects: unary(async (place, { artifact }) => {
      const found = await Array.fromAsync(walk(place, artifact.plugin.key));
      return { objects: found.filter(({ stats }) => stats.isFile()).map(({ name }) => name) };
    }),
    openStream: (call: any) => void sendFile(call),
    ...(streams && streaming),
    ...overrides,
  });
  await mkdir(dirname(socket), { recursive: true });
  await rm(socket, { force: true });
  await new Promise((resolve, reject) => {
    server.bindAsync(`unix:${socket}`, ServerCredentials.createInsecure(), (error) =>
      error ? reject(error) : resolve(0),
    );
  });
  // The client may run as another user.
  await chmod(socket, 0o777);
  return server;
}
