import { join } from 'node:path';
import { type Kind, apiGroup, kinds } from '@tiphys/core';
import { stringify } from 'yaml';
import { crdSchema } from './crd-schema.ts';
import { fieldPolicy } from './field-policy.ts';

export const crdFolder = join(import.meta.dirname, '../chart/files/crds');

const age = { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' };

const printerColumns: Partial<Record<Kind, object[]>> = {
  Workflow: [
    { name: 'Status', type: 'string', jsonPath: '.status.phase' },
    age,
    { name: 'Progress', type: 'string', jsonPath: '.status.progress', priority: 1 },
    { name: 'Message', type: 'string', jsonPath: '.status.message' },
  ],
  CronWorkflow: [
    { name: 'Schedules', type: 'string', jsonPath: '.spec.schedules' },
    { name: 'Suspended', type: 'boolean', jsonPath: '.spec.suspend' },
    { name: 'Last run', type: 'date', jsonPath: '.status.lastScheduledTime' },
    age,
  ],
};

/** A pod answers in these kinds' status, and must not be able to change what it was asked. */
const withStatusSubresource: Kind[] = ['WorkflowTaskSet', 'WorkflowArtifactGCTask'];

/** The contents of `crdFolder`, by file name. */
export function crdFiles(): Record<string, string> {
  const crds = (Object.keys(kinds) as Kind[]).map((kind) => [`${kinds[kind].plural}.yaml`, crdOf(kind)] as const);
  const { policy, binding } = fieldPolicy();
  const files = [...crds, ['field-policy.yaml', policy] as const, ['field-policy-binding.yaml', binding] as const];
  const kustomization = { resources: files.map(([name]) => name) };
  const header = '# Generated from packages/core by `npm run generate`.\n';
  return Object.fromEntries(
    [...files, ['kustomization.yaml', kustomization] as const].map(([name, value]) => [
      name,
      header + stringify(value),
    ]),
  );
}

function crdOf(kind: Kind): object {
  const { plural, shortNames, namespaced } = kinds[kind];
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    // Deleting a CRD deletes its objects, so the documented uninstall passes over this label.
    metadata: { name: `${plural}.${apiGroup}`, labels: { [`workflows.${apiGroup}/keep-on-uninstall`]: 'true' } },
    spec: {
      group: apiGroup,
      scope: namespaced ? 'Namespaced' : 'Cluster',
      names: {
        kind,
        listKind: `${kind}List`,
        plural,
        singular: kind.toLowerCase(),
        shortNames: shortNames.length > 0 ? shortNames : undefined,
      },
      versions: [
        {
          name: 'v1alpha1',
          served: true,
          storage: true,
          subresources: withStatusSubresource.includes(kind) ? { status: {} } : undefined,
          additionalPrinterColumns: printerColumns[kind],
          schema: { openAPIV3Schema: crdSchema(kind) },
        },
      ],
    },
  };
}
