import { chmod, cp, lstat, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Artifact } from '@tiphys/core';
import type { Chunks } from '../content.ts';
import { UnimplementedError, unlessMissing } from '../errors.ts';
import { fileChunks, hasFileAt, withScratchFolder } from '../files.ts';
import { ArtifactServiceService as service } from '../generated/services/artifact_plugin.ts';
import type { Driver, DriverContext } from '../store.ts';
import { writeChunks } from '../streams.ts';
import { folderFile } from './attributes.ts';
import { PluginClient } from './plugin-client.ts';
import { restoreFolder, stageFolder } from './plugin-folders.ts';

const defaultConnectSeconds = 5;

export function openPlugin(
  { name, path: artifactPath, mode, optional, recurseMode, plugin = {} }: Partial<Artifact>,
  { retryPolicy, pluginsFolder = '/tmp/artifact-plugins' }: DriverContext,
): Driver {
  if (!/^\w[\w.-]*$/.test(plugin.name ?? '')) throw new Error('that is not the name of a plugin.');
  const artifact = { name, path: artifactPath, mode, optional, recurseMode, plugin };
  const key = (plugin.key ?? '').replace(/\/$/, '');
  const folder = join(pluginsFolder, plugin.name ?? '');
  const connectMs = (plugin.connectionTimeoutSeconds || defaultConnectSeconds) * 1000;
  const client = new PluginClient(join(folder, 'socket'), connectMs, retryPolicy);
  const { pluginTransferMs } = retryPolicy.timeouts;

  /** Load and Save pass paths. The socket's folder is the one place that both sides are sure to see. */
  async function withSharedPath(work: (path: string) => Promise<void>): Promise<void> {
    await client.started();
    await withScratchFolder(folder, async (scratch) => {
      // The plugin may run as another user.
      await chmod(scratch, 0o777);
      await work(join(scratch, 'artifact'));
    });
  }

  function saveShared(fill: (path: string) => Promise<void>): Promise<void> {
    return withSharedPath(async (path) => {
      await fill(path);
      confirm(await client.call(service.save, { outputArtifact: artifact, path }, pluginTransferMs));
    });
  }

  /** Asked before any content is read, because a stream cannot be rewound for the other way. */
  async function takesStreams(): Promise<boolean> {
    try {
      return (await client.call(service.getCapabilities, {})).supportsSaveStream ?? false;
    } catch (error) {
      if (error instanceof UnimplementedError) return false;
      throw error;
    }
  }

  async function saveStream(content: Chunks): Promise<void> {
    if (await takesStreams()) confirm(await client.upload(artifact, content));
    else await saveShared((path) => writeChunks(path, content, retryPolicy.signal).then(() => chmod(path, 0o644)));
  }

  /** A plugin may list by bare prefix, which for `out` takes in `out2`. */
  async function listObjects(): Promise<string[]> {
    const { objects = [] } = await client.call(service.listObjects, { artifact });
    return objects.filter((each) => !key || each === key || !each.startsWith(key) || each.startsWith(`${key}/`));
  }

  async function removeStale(staged: string): Promise<void> {
    // A plugin need not list, and each has its own way to say that there is nothing.
    for (const each of await listObjects().catch(() => [])) {
      if (!each.startsWith(`${key}/`) || (await hasFileAt(staged, each.slice(key.length + 1)))) continue;
      confirm(await client.call(service.delete, { artifact: { ...artifact, plugin: { ...plugin, key: each } } }));
    }
  }

  return {
    open: async () => client.download(artifact),
    saveStream,
    load: (target) =>
      withSharedPath(async (path) => {
        confirm(await client.call(service.load, { inputArtifact: artifact, path }, pluginTransferMs));
        if (!(await unlessMissing(lstat(path)))) throw new Error('the plugin reported success, and wrote nothing.');
        await cp(path, target, { recursive: true, verbatimSymlinks: true });
        if ((await lstat(target)).isDirectory()) await restoreFolder(target);
      }),
    async save(source, writer) {
      if (!(await stat(source)).isDirectory()) return retryPolicy.retry(() => saveStream(fileChunks(source)));
      await saveShared(async (path) => {
        await stageFolder(source, path);
        if (writer?.ownsKey) await removeStale(path);
      });
    },
    list: async () =>
      (await listObjects()).map((each) => (each.endsWith(`/${folderFile}`) ? each.slice(0, -folderFile.length) : each)),
    isDirectory: async () => (await client.call(service.isDirectory, { artifact })).isDirectory ?? false,
    delete: async () => confirm(await client.call(service.delete, { artifact })),
  };
}

function confirm({ success }: { success?: boolean }): void {
  if (!success) throw new Error('the plugin reported a failure, and gave no reason.');
}
