import { splitAssignment } from '@tiphys/core';
import { rightsOf } from '@tiphys/rbac';
import type { Source } from '../lint/findings.ts';
import { printable } from '../view/text.ts';
import { readSources, subjectsIn, type ProjectOptions } from './project.ts';
import { rightsAsYaml } from './rbac-report.ts';

/** The manifests for each workflow in the files. Every warning is a comment in them too. */
export function rightsIn(sources: readonly Source[], options: ProjectOptions): { yaml: string; warnings: string[] } {
  const fixedParameters = options.parameter?.map((assignment) => splitAssignment(assignment)[0]) ?? [];
  const taken = new Set<string>();
  const reports = subjectsIn(sources, options).map(({ workflow, surroundings, warnings }) => {
    const { name, generateName = '', namespace } = workflow.metadata;
    const { roles, doubts } = rightsOf(workflow, { ...surroundings, fixedParameters });
    if (!namespace && roles.some((role) => role.namespace ?? role.isClusterWide)) {
      doubts.push('The workflow is taken to run in the namespace "default". Give another with --namespace.');
    }
    const title = freeName(name || generateName.replace(/[-.]+$/, '') || 'workflow', taken);
    return { yaml: rightsAsYaml({ roles, doubts }, title, namespace), warnings: [...warnings, ...doubts] };
  });
  return { yaml: reports.map(({ yaml }) => yaml).join('---\n'), warnings: reports.flatMap(({ warnings }) => warnings) };
}

/** Two workflows may share a `generateName`, and the Role of one must not replace the other's. */
function freeName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
  taken.add(name);
  return name;
}

export async function printRights(files: readonly string[], options: ProjectOptions): Promise<void> {
  const { yaml, warnings } = rightsIn(await readSources(files), options);
  process.stdout.write(yaml);
  // On their way to kubectl, the comments would pass unread.
  for (const warning of warnings) console.error(`tiphys: warning: ${printable(warning)}`);
}
