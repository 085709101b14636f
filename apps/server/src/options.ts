import { Command, InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { messageOf, parseDuration } from '@tiphys/core';
import { authModeNames, type AuthModeName } from './auth/modes.ts';

function whole(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

function yesOrNo(text: string): boolean {
  if (text !== 'true' && text !== 'false') throw new InvalidArgumentError('It must be true or false.');
  return text === 'true';
}

function duration(text: string): number {
  try {
    return parseDuration(text);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

function basePath(text: string): string {
  return `/${text}/`.replaceAll(/\/+/g, '/');
}

const defaultModes: AuthModeName[] = ['client'];

function modes(text: string, earlier: AuthModeName[]): AuthModeName[] {
  const given = text.split(',').map((name) => {
    const mode = authModeNames.find((known) => known === name.trim());
    if (!mode) throw new InvalidArgumentError(`The modes are ${authModeNames.join(', ')}.`);
    return mode;
  });
  return earlier === defaultModes ? given : [...earlier, ...given];
}

/** As in Argo, `--some-flag` can also be set as `ARGO_SOME_FLAG`. */
function flag<Usage extends string>(usage: Usage, description: string): Option<Usage> {
  const option = new Option(usage, description);
  return option.env(`ARGO_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

const command = new Command('tiphys-server')
  .description('Serves the Argo Workflows API over gRPC and REST')
  .addOption(flag('--port <number>', 'the port for both').argParser(whole).default(2746))
  .addOption(flag('--address <ip>', 'the address to listen on (default: all)'))
  .addOption(flag('--secure <true|false>', 'serve TLS').argParser(yesOrNo).default(true))
  .addOption(flag('--tls-certificate-secret-name <name>', 'a TLS Secret to use in place of a self-signed certificate'))
  .addOption(
    flag('--auth-mode <mode>', `one of ${authModeNames.join(', ')}; may be repeated`)
      .argParser(modes)
      .default(defaultModes),
  )
  .addOption(
    flag('--base-href <path>', 'the path under which a proxy offers the server').argParser(basePath).default('/'),
  )
  .addOption(flag('--api-rate-limit <number>', 'calls a second from one address').argParser(whole).default(1000))
  .addOption(flag('--client-address-header <name>', "the header in which a proxy gives the client's address"))
  .addOption(
    flag('--answer-timeout <duration>', 'how long to wait for the controller')
      .argParser(duration)
      .default(20_000, '20s'),
  )
  .addOption(
    new Option('--max-upload-bytes <number>', 'the size of the largest artifact upload')
      .env('ARGO_SERVER_MAX_ARTIFACT_UPLOAD_BYTES')
      .argParser(whole)
      .default(2 ** 30),
  )
  .addOption(
    new Option('--sso-delegate-rbac-to-namespace <true|false>', "let a namespace's own sign-on rules count")
      .env('SSO_DELEGATE_RBAC_TO_NAMESPACE')
      .argParser(yesOrNo)
      .default(false),
  )
  .addOption(flag('--configmap <name>', "the controller's ConfigMap").default('workflow-controller-configmap'))
  .addOption(flag('--managed-namespace <name>', 'the namespace meant by a call that names none'))
  .addOption(new Option('--namespace <name>', "where the ConfigMap and the Secret are (default: the server's own)"))
  .addOption(new Option('--kubeconfig <file>', 'for running outside the cluster'))
  .addOption(
    flag('--loglevel <level>', 'the least level to log').choices(['debug', 'info', 'warn', 'error']).default('info'),
  );

export type ServerOptions = ReturnType<typeof command.opts>;

export function parseOptions(args: readonly string[]): ServerOptions {
  return command.parse(args, { from: 'user' }).opts();
}
