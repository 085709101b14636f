// oxlint-disable typescript/explicit-function-return-type -- Commander works the types out from the options.
import {
  duration,
  flag,
  type Inert,
  InvalidArgumentError,
  Option,
  readFlags,
  serviceCommand,
  toggle,
  whole,
} from '@tiphys/flags';
import { authModeNames, type AuthModeName } from './auth/modes.ts';

function basePath(text: string): string {
  return `/${text}/`.replaceAll(/\/+/g, '/');
}

const defaultModes: AuthModeName[] = ['client'];

function modes(text: string, earlier: AuthModeName[]): AuthModeName[] {
  const given = text.split(',').flatMap((name): AuthModeName[] => {
    if (name.trim() === 'hybrid') return ['client', 'server'];
    const mode = authModeNames.find((known) => known === name.trim());
    if (!mode) throw new InvalidArgumentError(`The modes are ${authModeNames.join(', ')} and hybrid.`);
    return [mode];
  });
  return earlier === defaultModes ? given : [...earlier, ...given];
}

const inert: Inert = {
  flags: [
    '--gloglevel <number>',
    '--kube-api-qps <number>',
    '--kube-api-burst <number>',
    '--event-operation-queue-size <number>',
    '--event-worker-count <number>',
    '--event-async-dispatch [true|false]',
    '--allowed-link-protocol <protocol>',
    '-b, --browser [true|false]',
  ],
  variables: [
    'ARGO_ARTIFACT_SERVER',
    'DISABLE_VALUE_LIST_RETRIEVAL_KEY_PATTERN',
    'GRPC_MESSAGE_SIZE',
    'IP_KEY_FUNC_HEADERS',
    'POD_NAMES',
  ],
};

const command = () =>
  serviceCommand('argo-server')
    .description('Serves the Argo Workflows API over gRPC and REST')
    .addOption(flag('-p, --port <number>', 'the port for both').argParser(whole).default(2746))
    .addOption(flag('--address <ip>', 'the address to listen on (default: all)'))
    .addOption(toggle('-e, --secure', 'serve TLS').default(true))
    .addOption(
      flag('--tls-certificate-secret-name <name>', 'a TLS Secret to use in place of a self-signed certificate'),
    )
    .addOption(
      flag('--auth-mode <mode>', `one of ${authModeNames.join(', ')} and hybrid; may be repeated`)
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
      toggle('--sso-delegate-rbac-to-namespace', "let a namespace's own sign-on rules count")
        .env('SSO_DELEGATE_RBAC_TO_NAMESPACE')
        .default(false),
    )
    .addOption(toggle('--hsts', 'with TLS, tell browsers never to use plain HTTP').default(true))
    .addOption(flag('--x-frame-options <value>', 'that header; empty leaves it out').default('DENY'))
    .addOption(flag('--access-control-allow-origin <origin>', 'another origin whose pages may call the API'));

export type ServerOptions = ReturnType<typeof parseOptions>;

export function parseOptions(args: readonly string[]) {
  // Argo's server is a subcommand of its CLI, so its manifests begin with this word.
  return readFlags(command(), args[0] === 'server' ? args.slice(1) : args, inert);
}
