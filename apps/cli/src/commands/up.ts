import { Command } from '@commander-js/extra-typings';

export const up = new Command('up')
  .description('Start the development cluster, and install this checkout in it.')
  .action(async () => {
    const clusters = await import('@tiphys/cluster');
    const cluster = await clusters.chooseCluster();
    await clusters.up(cluster);
    console.error(`The ${cluster.provider} cluster is up. For kubectl and argo: eval "$(npm run -s tiphys -- env)"`);
  });
