import { Command } from '@commander-js/extra-typings';

export const down = new Command('down')
  .description('Remove the development cluster and everything in it.')
  .action(async () => {
    const clusters = await import('@tiphys/cluster');
    await clusters.down(await clusters.chooseCluster());
  });
