// oxlint-disable typescript/explicit-function-return-type -- Commander works the types out from the options.
import { Command, Option, type OptionValues } from '@commander-js/extra-typings';
import { tiphysVersion } from '@tiphys/core';
import { yesOrNo } from './values.ts';

/** As in Argo, `--some-flag` can also be set as `ARGO_SOME_FLAG`. */
export function flag<Usage extends string>(usage: Usage, description = ''): Option<Usage> {
  const option = new Option(usage, description);
  return option.env(`ARGO_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

/** A flag that is true when it stands alone, and also takes `=true` and `=false`. */
export function toggle<Name extends string>(name: Name, description: string) {
  return flag(`${name} [true|false]` as const, description)
    .preset('true')
    .argParser(yesOrNo);
}

/** The flags that the controller and the server share. */
export function serviceCommand(name: string) {
  return new Command(name)
    .version(tiphysVersion, '--version')
    .addOption(flag('--configmap <name>', "the controller's ConfigMap").default('workflow-controller-configmap'))
    .addOption(toggle('--namespaced', 'serve one namespace only').default(false))
    .addOption(flag('--managed-namespace <name>', 'that namespace (default: its own)'))
    .addOption(new Option('-n, --namespace <name>', "where the ConfigMap and Secrets are (default: the pod's)"))
    .addOption(new Option('--kubeconfig <file>', 'for running outside the cluster'))
    .addOption(
      flag('--loglevel <level>', 'the least level to log').choices(['debug', 'info', 'warn', 'error']).default('info'),
    )
    .addOption(flag('--log-format <format>', 'how to write logs').choices(['json', 'text']).default('json'));
}

/** Settings of Argo's that mean nothing here. They are accepted, so that its manifests start Tiphys. */
export interface Inert {
  /** In Commander's notation, such as `--qps <number>`. */
  flags: readonly string[];
  variables: readonly string[];
}

/** Reads the flags and their variables. `ignored` names the inert settings that were given, for a warning. */
export function readFlags<Values extends OptionValues>(
  command: Command<[], Values>,
  args: readonly string[],
  inert: Inert,
): Values & { ignored: string[] } {
  const inertFlags = inert.flags.map((usage) => flag(usage).hideHelp());
  for (const option of inertFlags) command.addOption(option);
  // Charts write an empty variable for one that is not set.
  for (const { envVar = '' } of command.options) if (process.env[envVar] === '') delete process.env[envVar];

  const values = command.parse(args, { from: 'user' }).opts();
  const givenFlags = inertFlags.filter((option) => option.attributeName() in values);
  const givenVariables = inert.variables.filter((name) => process.env[name]);
  return { ...values, ignored: [...givenFlags.map((option) => `--${option.name()}`), ...givenVariables] };
}
