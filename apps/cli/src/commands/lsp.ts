import { Command, Option } from '@commander-js/extra-typings';

export const lsp = new Command('lsp')
  .description('Serve an editor, by the Language Server Protocol.')
  .requiredOption('--stdio', 'talk on standard input and output')
  .addOption(
    new Option('--templates <where>', 'with ignore, a template that no file holds is no error')
      .choices(['files', 'ignore'])
      .default('files'),
  )
  // VS Code's client adds this, and the library reads it.
  .addOption(new Option('--clientProcessId <pid>').hideHelp())
  .action(async (options) => {
    const { serve } = await import('../lsp/server.ts');
    serve(options);
  });
