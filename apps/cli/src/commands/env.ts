import { Command } from '@commander-js/extra-typings';

export const env = new Command('env')
  .description('Print shell exports that point kubectl and argo at the development cluster.')
  .action(async () => {
    const { clientEnvironment, clientPrograms, runningCluster, serverEnvironment, shellExports } =
      await import('@tiphys/cluster');
    const cluster = await runningCluster();
    const variables = { ...(await clientEnvironment(cluster)), ...(await serverEnvironment(cluster)) };
    console.log(shellExports(variables, await clientPrograms()));
  });
