import { Command } from '@commander-js/extra-typings';

export const env = new Command('env')
  .description('Print shell exports that point kubectl and argo at the development cluster.')
  .action(async () => {
    const { clientEnvironment, clientPrograms, runningCluster, shellExports } = await import('@tiphys/cluster');
    console.log(shellExports(await clientEnvironment(await runningCluster()), await clientPrograms()));
  });
