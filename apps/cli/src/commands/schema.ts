import { Argument, Command } from '@commander-js/extra-typings';

export const schema = new Command('schema')
  .description('Print a JSON Schema, for editors and other tools.')
  .addArgument(
    new Argument('[of]', 'workflows with their templates and schedules, or test files')
      .choices(['workflow', 'test'])
      .default('workflow'),
  )
  .action(async (of) => {
    const { jsonSchemaOf, workflowJsonSchema } = await import('@tiphys/language');
    const { suiteDescriptions, suiteSchema } = await import('../cases/format.ts');
    const printed = of === 'test' ? jsonSchemaOf('Test', suiteSchema, suiteDescriptions) : workflowJsonSchema();
    console.log(JSON.stringify(printed, null, 2));
  });
