import type { Rights, Role, Rule } from '@tiphys/rbac';
import { Document, isMap, isSeq } from 'yaml';
import { printable } from '../view/text.ts';

const apiGroup = 'rbac.authorization.k8s.io';
const mostSteps = 8;

/** Roles and their bindings, with the steps behind each rule as comments. Without a namespace, kubectl chooses it. */
export function rightsAsYaml({ roles, doubts }: Rights, workflow: string, namespace: string | undefined): string {
  const lead =
    roles.length > 0
      ? `The rights that ${workflow} needs, apart from any that its own containers use.`
      : `${workflow} needs no rights${doubts.length > 0 ? ' that can be known' : ''}, apart from any that its own containers use.`;
  const notes = [
    lead,
    ...(doubts.length > 0 ? ['Not known from the files:', ...doubts.map((doubt) => `- ${doubt}`)] : []),
  ];
  const documents = roles.flatMap((role) => documentsOf(role, workflow, namespace));
  const bodies = documents.map((each) => each.toString({ lineWidth: 0, flowCollectionPadding: false }));
  return `${notes.map((note) => `# ${printable(note)}\n`).join('')}${bodies.join('---\n')}`;
}

function documentsOf(role: Role, workflow: string, home: string | undefined): Document[] {
  const { account, isClusterWide, rules } = role;
  const isAway = Boolean(isClusterWide) || role.namespace !== undefined;
  const accountNamespace = isAway ? (home ?? 'default') : home;
  // The name must not be that of a Role which the user has already, or of another account's.
  const name = ['tiphys', ...(isAway ? [accountNamespace] : []), workflow, account].join(':');
  const kind = isClusterWide ? 'ClusterRole' : 'Role';
  const header = {
    apiVersion: `${apiGroup}/v1`,
    kind,
    metadata: { name, namespace: isClusterWide ? undefined : (role.namespace ?? home) },
  };
  const options = { version: '1.1', aliasDuplicateObjects: false } as const;

  const granting = new Document(header, options);
  granting.set('rules', granting.createNode(rules.map((rule) => nodeOf(granting, rule))));
  const binding = {
    ...header,
    kind: `${kind}Binding`,
    roleRef: { apiGroup, kind, name },
    subjects: [{ kind: 'ServiceAccount', name: account, namespace: accountNamespace }],
  };
  return [granting, new Document(binding, options)];
}

function nodeOf(document: Document, { group, resource, names, verbs, reasons }: Rule): unknown {
  const resourceNames = names.length > 0 ? names : undefined;
  const node = document.createNode({ apiGroups: [group], resources: [resource], resourceNames, verbs });
  for (const { value } of isMap(node) ? node.items : []) if (isSeq(value)) value.flow = true;
  node.commentBefore = reasons
    .map(({ steps, reason }) => {
      const more = steps.length > mostSteps ? ` and ${steps.length - mostSteps} more` : '';
      return ` ${printable(`${steps.slice(0, mostSteps).join(', ')}${more}: ${reason}`)}`;
    })
    .join('\n');
  return node;
}
