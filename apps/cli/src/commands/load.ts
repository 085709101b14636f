import { access } from 'node:fs/promises';
import { Command } from '@commander-js/extra-typings';

export const load = new Command('load')
  .description('Add the images in an archive to the development cluster.')
  .argument('<archive>', 'a tar file from `docker save`, or an OCI archive')
  .action(async (archive) => {
    await access(archive);
    const { runningCluster } = await import('@tiphys/cluster');
    await (await runningCluster()).loadArchive(archive);
    console.error(`Loaded ${archive}.`);
  });
