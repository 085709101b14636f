import { Command } from '@commander-js/extra-typings';

export const up = new Command('up')
  .description('Start the development cluster, and install Tiphys in it.')
  .action(async () => {
    const clusters = await import('@tiphys/cluster');
    const cluster = await clusters.chooseCluster();
    await clusters.up(cluster);
    const command = process.env.npm_package_name === 'tiphys' ? 'npm run -s tiphys --' : 'tiphys';
    console.error(`The ${cluster.provider} cluster is up. For kubectl and argo: eval "$(${command} env)"`);
  });
