import type { Field } from '../src/contract.ts';
import type { Protos } from './descriptors.ts';

export function shortName(fullName: string): string {
  return fullName.slice(fullName.lastIndexOf('.') + 1);
}

/** Types whose JSON form is declared already. */
const declared: Record<string, string> = {
  bool: 'boolean',
  string: 'string',
  int32: 'number',
  int64: 'number',
  'k8s.io.api.core.v1.Event': 'core.KubernetesEvent',
  'k8s.io.apimachinery.pkg.apis.meta.v1.OwnerReference': 'core.OwnerReference',
  'k8s.io.apimachinery.pkg.apis.meta.v1.Time': 'string',
  'workflow.v1alpha1.ClusterWorkflowTemplate': 'core.ClusterWorkflowTemplate',
  'workflow.v1alpha1.CronWorkflow': 'core.CronWorkflow',
  'workflow.v1alpha1.Item': 'core.JsonValue',
  'workflow.v1alpha1.Workflow': 'core.Workflow',
  'workflow.v1alpha1.WorkflowEventBinding': 'core.WorkflowEventBinding',
  'workflow.v1alpha1.WorkflowTemplate': 'core.WorkflowTemplate',
};

/** The lines of a module that declares every request and response as it appears in JSON. */
export function jsonTypes({ messages, enums, rpcs }: Protos): string[] {
  const wanted = new Set<string>();

  function typeOf(name: string): string {
    const known =
      declared[name] ??
      enums
        .get(name)
        ?.map((value, number) => `${number} /* ${value} */`)
        .join(' | ');
    if (!known) wanted.add(name);
    return known ?? shortName(name);
  }

  function property({ name, json = name, type, shape }: Field): string {
    const value = typeOf(type);
    return `  ${json}?: ${shape === 'list' ? `${value}[]` : shape === 'map' ? `Record<string, ${value}>` : value};`;
  }

  const lines = [
    'import type * as core from "@tiphys/core";',
    '\nexport interface Signatures {',
    ...rpcs.map((rpc) => `  ${rpc.name}: { request: ${typeOf(rpc.request)}; response: ${typeOf(rpc.response)} };`),
    '}',
  ];
  for (const name of wanted) {
    lines.push(`\nexport interface ${shortName(name)} {`, ...(messages.get(name)?.fields ?? []).map(property), '}');
  }
  return lines;
}
