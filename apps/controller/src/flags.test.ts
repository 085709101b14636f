import { afterEach, expect, test, vi } from 'vitest';
import { parseFlags } from './flags.ts';

function parse(args, env = {}) {
  const images = { ARGO_EXECUTOR_IMAGE: 'executor', ARGO_AGENT_IMAGE: 'agent' };
  for (const [name, value] of Object.entries({ ...images, ...env })) vi.stubEnv(name, value);
  return parseFlags(args);
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test.each([
  { args: [], want: { namespaced: false, configmap: 'workflow-controller-configmap', ignored: [] } },
  { args: ['--namespaced', '--managed-namespace', 'a'], want: { namespaced: true, managedNamespace: 'a' } },
  { args: ['--namespaced=False', '--executor-plugins=1'], want: { namespaced: false, executorPlugins: true } },
  { args: ['--executor-image', 'mine'], want: { executorImage: 'mine', agentImage: 'agent' } },
  {
    env: { ARGO_EXECUTOR_PLUGINS: 'false', ARGO_LOGLEVEL: 'warn' },
    want: { executorPlugins: false, loglevel: 'warn' },
  },
  { env: { ARGO_LOGLEVEL: '' }, want: { loglevel: 'info' } },
  { env: { LEADER_ELECTION_LEASE_DURATION: '1m' }, want: { leaderElectionLeaseDuration: 60_000 } },
  { args: ['--managed-namespace=a'], want: { ignored: ['--managed-namespace without --namespaced'] } },
  {
    args: ['--qps', '20.5'],
    env: { ARGO_BURST: '30', POD_NAMES: 'v1' },
    want: { ignored: ['--qps', '--burst', 'POD_NAMES'] },
  },
])('reads $args with $env', ({ args = [], env, want }) => {
  expect(parse(args, env)).toMatchObject(want);
});

test.each([
  { args: ['--namespacd'], message: 'Did you mean' },
  { args: ['--namespaced=maybe'], message: 'It must be true or false.' },
  { env: { ARGO_AGENT_IMAGE: '' }, message: "required option '--agent-image" },
  { args: ['--executor-image=quay.io/argoproj/argoexec:v4.1.2'], message: "names Argo's executor" },
])('refuses $args with $env', ({ args = [], env, message }) => {
  const written = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  expect(() => parse(args, env)).toThrow('process.exit');
  expect(written).toHaveBeenCalledWith(expect.stringContaining(message));
});
