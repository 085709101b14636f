import { apiGroup, type Template, type WorkflowSpec } from '@tiphys/core';
import {
  accountOf,
  executorAccount,
  podSettings,
  reasonInTemplate,
  toleratesVirtualNodes,
} from '@tiphys/engine/offline';
import { isInDoubt, type Findings } from './needs.ts';
import { addResourceNeeds } from './resource-needs.ts';
import { secretNamesIn } from './secret-names.ts';

/** Declared outputs of this many characters fit in a termination message, along with where they were stored. */
const smallOutputs = 1024;

/** The rights that Tiphys uses for one step, whose tags have been filled. */
export function addStepNeeds(
  findings: Findings,
  template: Template,
  spec: WorkflowSpec,
  { isResultRead, isWarm }: { isResultRead: boolean; isWarm: boolean },
): void {
  const { container, script, containerSet, data, http, plugin, resource } = template;
  if (http || plugin || resource) addAgentNeeds(findings, template, accountOf({ template, spec }));
  else if (container || script || containerSet || data) addPodNeeds(findings, template, spec, isResultRead);
  else return;
  if (isWarm && (container || script) && !reasonInTemplate({ template }))
    addTaskSetNeeds(findings, executorAccountOf(template, spec), 'runs in a worker');
  if (`${template.podSpecPatch}${spec.podSpecPatch}`.includes('serviceAccount')) {
    findings.doubt('its podSpecPatch may choose another service account.');
  }
}

function addTaskSetNeeds(findings: Findings, account: string, reason: string): void {
  const common = { account, group: apiGroup, reason };
  findings.need({ ...common, resource: 'workflowtasksets', verbs: ['list', 'watch'] });
  findings.need({ ...common, resource: 'workflowtasksets/status', verbs: ['patch'] });
}

function executorAccountOf(template: Template, spec: WorkflowSpec): string {
  return executorAccount({ template, spec }) ?? podSettings(spec, template).serviceAccountName ?? 'default';
}

function addAgentNeeds(findings: Findings, { http, plugin, resource }: Template, account: string): void {
  addTaskSetNeeds(findings, account, 'runs in the agent');
  if (resource) addResourceNeeds(findings, resource, account);
  if (plugin) findings.doubt('a plugin that calls Kubernetes needs rights for that.');
  for (const name of secretNamesIn([http, resource]))
    findings.need({ account, group: '', resource: 'secrets', verbs: ['get'], name, reason: 'has a secret parameter' });
  for (const { name: header, valueFrom } of http?.headers ?? []) {
    const name = valueFrom?.secretKeyRef?.name;
    if (!name || isInDoubt(findings, `the Secret of its header ${header}`, name, 'grant get on it yourself')) continue;
    findings.need({
      account,
      group: '',
      resource: 'secrets',
      verbs: ['get'],
      name,
      reason: `sends the header ${header}`,
    });
  }
}

function addPodNeeds(findings: Findings, template: Template, spec: WorkflowSpec, isResultRead: boolean): void {
  const { container, script, containerSet, sidecars, initContainers } = template;
  const commands = JSON.stringify([container, script, containerSet, sidecars, initContainers]);
  const reason = taskResultReason(template, spec, commands, isResultRead);
  const account = executorAccountOf(template, spec);
  if (reason)
    findings.need({ account, group: apiGroup, resource: 'workflowtaskresults', verbs: ['create', 'patch'], reason });
  if (/\bkubectl\b/.test(commands)) findings.doubt('it seems to run kubectl, which needs rights of its own.');
}

/** Why the step may need a WorkflowTaskResult. Small outputs return without one. */
function taskResultReason(
  template: Template,
  spec: WorkflowSpec,
  commands: string,
  isResultRead: boolean,
): string | undefined {
  const { outputs = {}, data } = template;
  if (toleratesVirtualNodes(podSettings(spec, template))) return 'may run on a virtual node';
  if (commands.includes('ARGO_PROGRESS_FILE')) return 'reports its progress';
  const readsFiles = outputs.parameters?.some(({ valueFrom }) => valueFrom?.path);
  const mayBeLarge = isResultRead || data || readsFiles || JSON.stringify(outputs).length > smallOutputs;
  return mayBeLarge ? 'has outputs, which need this above about 3 KiB' : undefined;
}
