import { Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { programName } from '../target.ts';

export const up = new Command('up')
  .description('Start the development cluster, and install Tiphys in it.')
  .addOption(
    new Option('--provider <name>', 'what runs a new cluster (default: kind if Docker answers, else native)')
      .choices(['kind', 'kind-offline', 'native'])
      .env('TIPHYS_PROVIDER'),
  )
  .addOption(
    new Option('--nodes <number>', 'the nodes of a new kind cluster (default: 1)').argParser(count).env('TIPHYS_NODES'),
  )
  .action(async ({ provider, nodes }) => {
    const clusters = await import('@tiphys/cluster');
    const cluster = await clusters.chooseCluster({
      ...process.env,
      TIPHYS_PROVIDER: provider,
      TIPHYS_NODES: nodes?.toString(),
    });
    if (provider && provider !== cluster.provider) {
      throw new Error(
        `the cluster ${cluster.name} is of the provider ${cluster.provider}. Remove it with \`tiphys down\`, or set TIPHYS_CLUSTER to another name.`,
      );
    }
    await clusters.up(cluster, { nodes });
    console.error(`The ${cluster.provider} cluster is up. For kubectl and argo: eval "$(${programName} env)"`);
  });

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 on.');
  return Number(text);
}
