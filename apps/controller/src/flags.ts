// oxlint-disable typescript/explicit-function-return-type -- Commander works the types out from the options.
import { duration, flag, type Inert, Option, readFlags, serviceCommand, toggle, whole } from '@tiphys/flags';

const inert: Inert = {
  flags: [
    '--gloglevel <number>',
    '--qps <number>',
    '--burst <number>',
    '--workflow-workers <number>',
    '--workflow-ttl-workers <number>',
    '--workflow-archive-workers <number>',
    '--cron-workflow-workers <number>',
    '--pod-cleanup-workers <number>',
  ],
  // Only those that change what Argo does. The many that tune how it does it are passed over in silence.
  variables: [
    'ALWAYS_OFFLOAD_NODE_STATUS',
    'ARGO_AGENT_CPU_LIMIT',
    'ARGO_AGENT_MEMORY_LIMIT',
    'ARGO_POD_STATUS_CAPTURE_FINALIZER',
    'ARGO_REMOVE_PVC_PROTECTION_FINALIZER',
    'BUBBLE_ENTRY_TEMPLATE_ERR',
    'CACHE_GC_PERIOD',
    'DISABLE_MAX_RECURSION',
    'EXPRESSION_TEMPLATES',
    'LEADER_ELECTION_DISABLE',
    'POD_NAMES',
    'RETRY_HOST_NAME_LABEL_KEY',
    'TRANSIENT_ERROR_PATTERN',
    'WF_DEL_PROPAGATION_POLICY',
    'WORKFLOW_COMPRESSION_ALGORITHM',
  ],
};

function leaseTime<Name extends string>(name: Name, description: string) {
  const option = new Option(`--leader-election-${name} <duration>` as const, description);
  return option.env(option.name().toUpperCase().replaceAll('-', '_')).argParser(duration);
}

function command() {
  return serviceCommand('workflow-controller')
    .description('Runs workflows')
    .addOption(flag('--executor-image <image>', "this release's executor").makeOptionMandatory())
    .addOption(flag('--agent-image <image>', "this release's agent").makeOptionMandatory())
    .addOption(flag('--executor-image-pull-policy <policy>', 'for both').choices(['Always', 'IfNotPresent', 'Never']))
    .addOption(toggle('--executor-plugins', 'allow executor plugins').default(false))
    .addOption(toggle('--workflow-level-executor-plugins', 'let a workflow bring its own (default: as above)'))
    .addOption(new Option('--leader-election-identity <name>', "(default: the host's)").env('LEADER_ELECTION_IDENTITY'))
    .addOption(leaseTime('lease-duration', 'how long the others wait for a silent replica'))
    .addOption(leaseTime('renew-deadline', 'how long a replica goes on without renewing'))
    .addOption(leaseTime('retry-period', 'how often the lease is asked for'))
    .addOption(flag('--health-port <number>', 'for /healthz and /readyz').argParser(whole).default(6060))
    .addOption(new Option('--launcher-folder <path>', 'for running outside a pod').default('/launcher'))
    .addOption(new Option('--uninstall', "stop the controller's Deployment, remove its finalizers, and exit"));
}

export type Flags = ReturnType<typeof parseFlags>;

/** Ends the process for an unknown or missing flag. docs/configuration.md lists them. */
export function parseFlags(args: readonly string[]) {
  const controller = command();
  const flags = readFlags(controller, args, inert);
  if (/(^|\/)argoexec\b/.test(flags.executorImage)) {
    controller.error(`error: --executor-image names Argo's executor, ${flags.executorImage}. Give Tiphys's instead.`);
  }
  if (flags.managedNamespace && !flags.namespaced) flags.ignored.push('--managed-namespace without --namespaced');
  return flags;
}
