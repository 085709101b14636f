import { isRecord, messageOf, parseResourceFlags, readManifests, resourceActionOf } from '@tiphys/core';
import type { ResourceAction, ResourceFlags, ResourceTemplate } from '@tiphys/core';
import { kindNamed, splitType, usualPlural, type KnownKind } from './known-kinds.ts';
import { isInDoubt, type Findings } from './needs.ts';

interface Subject {
  type: KnownKind;
  namespace?: string;
  name?: string;
  /** Its objects are found by listing. */
  isSelected?: boolean;
}

const noRule = 'no rule for its object is given';
const deeds = {
  get: 'reads',
  create: 'creates',
  apply: 'applies',
  delete: 'deletes',
  replace: 'replaces',
  patch: 'patches',
};

/** The calls that the agent makes for a resource step. It polls where it may not watch, so it needs no watch. */
export function addResourceNeeds(findings: Findings, template: ResourceTemplate, account: string): void {
  const action = resourceActionOf(template);
  if (isInDoubt(findings, 'its action', template.action, noRule) || !action) return;
  let flags: ResourceFlags;
  try {
    flags = parseResourceFlags(action, template.flags);
  } catch (error) {
    if (!isInDoubt(findings, 'a flag', template.flags, noRule)) findings.doubt(`${messageOf(error)}, so ${noRule}.`);
    return;
  }
  const waits = Boolean(template.successCondition || template.failureCondition);
  const subjects = flags.targets.length > 0 ? flaggedSubjects(findings, flags) : declaredSubjects(findings, template);

  for (const { type, name, isSelected, namespace = flags.namespace } of subjects) {
    const elsewhere = type.namespaced && namespace !== findings.namespace ? namespace : undefined;
    const calls = callsOf(action, flags, waits, isSelected);
    const verbs = [...new Set(calls.map(({ verb }) => verb))].join(', ');
    const byHand = `grant ${verbs} on ${type.plural} there yourself`;
    if (isInDoubt(findings, 'the namespace of its object', elsewhere, byHand)) continue;
    if (isInDoubt(findings, 'its subresource', flags.subresource, noRule)) continue;
    const isFixed = name !== undefined && findings.standIns.needsOf(name).length === 0;
    for (const { verb, subresource } of calls) {
      findings.need({
        reason: `${deeds[action]} ${type.kind}${isFixed ? ` ${name}` : ''}${waits ? ' and waits for it' : ''}`,
        account,
        namespace: elsewhere,
        isClusterWide: !type.namespaced,
        group: type.group,
        resource: subresource ? `${type.plural}/${subresource}` : type.plural,
        verbs: [verb],
        // Kubernetes authorizes a create before it has read the name.
        name: isFixed && verb !== 'create' ? name : undefined,
      });
    }
    if (action !== 'get' && action !== 'delete') warnOfSequels(findings, type, action);
  }
}

function callsOf(
  action: ResourceAction,
  { serverSide, force, wait = true, subresource }: ResourceFlags,
  waits: boolean,
  isSelected = false,
): { verb: string; subresource?: string }[] {
  // `get` also lets an agent that has restarted find the object again.
  const verbs = {
    get: ['get'],
    create: ['create', 'get'],
    apply: serverSide && subresource ? ['patch'] : serverSide ? ['create', 'patch'] : ['get', 'create', 'patch'],
    replace: force ? [] : ['get', 'update'],
    patch: ['patch'],
    delete: wait ? ['delete', 'get'] : ['delete'],
  }[action];
  const onWhole = [
    ...(isSelected ? ['list'] : []),
    ...(force && action !== 'delete' ? ['get', 'delete', 'create'] : []),
  ];
  return [
    ...[...verbs, ...(waits ? ['get'] : [])].map((verb) => ({ verb, subresource })),
    ...onWhole.map((verb) => ({ verb })),
  ];
}

function flaggedSubjects(findings: Findings, { targets }: ResourceFlags): Subject[] {
  return targets.flatMap(({ type: text, name }) => {
    if (isInDoubt(findings, 'the type of its object', text, noRule)) return [];
    const type = kindNamed(text, findings.kinds) ?? assumedType(findings, text);
    return type ? [{ type, name, isSelected: name === undefined }] : [];
  });
}

function assumedType(findings: Findings, text: string): KnownKind | undefined {
  const { name, group } = splitType(text);
  if (group) return assumed(findings, group, name, name.endsWith('s') ? name : usualPlural(name));
  findings.doubt(`only the cluster knows the type "${text}", so ${noRule}. Name the file of its CRD too.`);
  return undefined;
}

function assumed({ doubt }: Findings, group: string, kind: string, plural: string): KnownKind {
  doubt(
    `${kind} is taken to be namespaced, and its resource to be "${plural}". To be sure, name the file of its CRD too.`,
  );
  return { group, kind, plural, namespaced: true, shortNames: [] };
}

function declaredSubjects(findings: Findings, { manifest = '', manifestFrom }: ResourceTemplate): Subject[] {
  if (manifestFrom) {
    findings.doubt(`its manifest is in an artifact, so ${noRule}.`);
    return [];
  }
  return objectsIn(findings, manifest).flatMap((object) => {
    const { apiVersion, kind, metadata } = isRecord(object) ? object : {};
    if (typeof apiVersion !== 'string' || typeof kind !== 'string') {
      if (!isInDoubt(findings, 'its manifest', manifest, noRule))
        findings.doubt(`its manifest has no kind, so ${noRule}.`);
      return [];
    }
    const group = apiVersion.includes('/') ? apiVersion.slice(0, apiVersion.indexOf('/')) : '';
    if (isInDoubt(findings, 'the kind of its object', [group || apiVersion, kind], noRule)) return [];
    const type = findings.kinds.find((each) => each.group === group && each.kind === kind);
    const { name, namespace } = isRecord(metadata) ? metadata : {};
    const text = (value: unknown): string | undefined => (typeof value === 'string' && value) || undefined;
    return [
      { type: type ?? assumed(findings, group, kind, usualPlural(kind)), name: text(name), namespace: text(namespace) },
    ];
  });
}

function objectsIn(findings: Findings, manifest: string): unknown[] {
  // A tag on a line of its own stands for whole lines of YAML.
  const isTag = (line: string): boolean => /^\s*[\w-]+\s*$/.test(line) && findings.standIns.needsOf(line).length > 0;
  const lines = manifest.split('\n');
  isInDoubt(
    findings,
    'part of its manifest',
    lines.filter((line) => isTag(line) && !/^\s/.test(line)),
    'objects in that part get no rule',
  );
  try {
    return readManifests(lines.filter((line) => !isTag(line)).join('\n')).flatMap(({ value }): unknown[] =>
      isRecord(value) && value.kind === 'List' && Array.isArray(value.items) ? value.items : [value],
    );
  } catch (error) {
    if (!isInDoubt(findings, 'part of its manifest', manifest, noRule))
      findings.doubt(`${messageOf(error)}, so ${noRule}.`);
    return [];
  }
}

function warnOfSequels({ doubt }: Findings, { group, kind }: KnownKind, action: ResourceAction): void {
  if (group === 'rbac.authorization.k8s.io') {
    doubt(`Kubernetes lets it write a ${kind} only if the account has all the rights that this grants.`);
  } else if (action !== 'patch' && group === 'argoproj.io' && ['Workflow', 'CronWorkflow'].includes(kind)) {
    doubt(`the steps of the ${kind} that it makes may need rights of their own.`);
  }
}
