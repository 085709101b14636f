import { Command } from '@commander-js/extra-typings';

export const load = new Command('load')
  .description('Add the images in an archive to the development cluster.')
  .argument('<archive>', 'a tar file from `docker save`, or an OCI archive')
  .action(async (archive) => {
    const { runningCluster } = await import('@tiphys/cluster');
    const cluster = await runningCluster();
    await cluster.loadArchive(archive).catch((cause: Error) => {
      throw new Error(`Could not load ${archive}: ${cause.message}`, { cause });
    });
    console.error(`Loaded ${archive}.`);
  });
