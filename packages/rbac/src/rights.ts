import { annotations, warmAnnotationsOf, type Workflow, type WorkflowSpec } from '@tiphys/core';
import { StandIns, specIn, type Surroundings } from '@tiphys/plan';
import { knownKinds, type KnownKind } from './known-kinds.ts';
import { isInDoubt, type Findings, type Need } from './needs.ts';
import { Reach } from './reach.ts';
import { rolesFor, type Role } from './roles.ts';
import { secretText } from './secret-names.ts';
import { addStepNeeds } from './step-needs.ts';

export interface RightsOptions extends Surroundings {
  /** Those of the CRDs at hand. */
  customKinds: readonly KnownKind[];
  /** The workflow parameters that will be the same in every run. */
  fixedParameters: readonly string[];
}

export interface Rights {
  roles: Role[];
  /** What cannot be known from the files. */
  doubts: string[];
}

interface Survey {
  needs: Need[];
  doubts: Set<string>;
}

/** The least rights with which a workflow can take any of its branches. */
export function rightsOf(workflow: Workflow, options: RightsOptions): Rights {
  const asWritten = survey(workflow, options, () => true);
  // A parameter may be set anew at each submission, so a rule is tied to no name that comes from one.
  const always = survey(workflow, options, (name) => options.fixedParameters.includes(name));
  const keyOf = ({ step, resource }: Need): string => JSON.stringify([step, resource]);
  const forAnyName = new Set(always.needs.filter(({ name, verbs }) => !name && !verbs.includes('create')).map(keyOf));
  const needs = asWritten.needs.map((need) => (forAnyName.has(keyOf(need)) ? { ...need, name: undefined } : need));
  const assumptions = [...always.doubts.difference(asWritten.doubts)].map((doubt) =>
    doubt.replace(/, so .*$/, ', so the rules hold only for the value in the file.'),
  );
  return { roles: rolesFor(needs), doubts: [...asWritten.doubts, ...assumptions] };
}

function survey(workflow: Workflow, options: RightsOptions, isFixed: (parameter: string) => boolean): Survey {
  const spec = specIn(options, workflow);
  const standIns = new StandIns();
  const namespace = workflow.metadata.namespace || standIns.for('workflow.namespace');
  const globals = { ...parametersOf(spec, standIns, isFixed), 'workflow.namespace': namespace };
  const kinds = [...knownKinds, ...options.customKinds];
  const { serviceAccountName, executor, tolerations, podSpecPatch } = spec;
  const { name = '', clusterScope = false } = spec.workflowTemplateRef ?? {};
  const { [annotations.warm]: ofWorkflow = 'false' } = warmAnnotationsOf(
    spec.workflowMetadata?.annotations,
    workflow.metadata.annotations,
    name ? options.getTemplate({ name, clusterScope })?.metadata.annotations : undefined,
    options.config.workflowDefaults?.metadata?.annotations,
  );
  const { needs, doubts }: Survey = { needs: [], doubts: new Set() };

  for (const { step, target, template, isResultRead, warm, fill } of new Reach(
    spec,
    globals,
    options,
    standIns,
  ).uses()) {
    const findings: Findings = {
      standIns,
      kinds,
      namespace,
      doubt: (text) => doubts.add(standIns.spell(`Step ${step}: ${text}`)),
      need(need) {
        if (!isInDoubt(findings, 'its service account', need.account, 'it gets no rule')) needs.push({ ...need, step });
      },
    };
    if (template?.steps ?? template?.dag) continue;
    if (template) {
      addStepNeeds(findings, fill(template), fill({ serviceAccountName, executor, tolerations, podSpecPatch }), {
        isResultRead,
        isWarm: (warm ?? ofWorkflow) !== 'false',
      });
    } else if (!isInDoubt(findings, 'the name of its template', target, 'it gets no rule')) {
      findings.doubt('its template is in none of the files, so it gets no rule.');
    }
  }
  return { needs, doubts };
}

function parametersOf(
  spec: WorkflowSpec,
  standIns: StandIns,
  isFixed: (name: string) => boolean,
): Record<string, string> {
  const entries = (spec.arguments?.parameters ?? []).map((parameter): [string, string] => {
    const { name, value } = parameter;
    const variable = `workflow.parameters.${name}`;
    return [variable, secretText(parameter) ?? (isFixed(name) ? value : undefined) ?? standIns.for(variable)];
  });
  return Object.fromEntries(entries);
}
