import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { relative } from 'node:path';
import { decode, isRecord, messageOf, readManifests, workflowSchema } from '@tiphys/core';
import type { KubernetesObject, Workflow } from '@tiphys/core';

export interface Subject {
  title: string;
  /** It has a name, which is the same on both engines, so its nodes and pods have the same names too. */
  workflow: Workflow;
}

export function subjectOf(title: string, given: Workflow): Subject {
  // Argo's own tests write numbers for strings, which kubectl could not store.
  const { value, problems } = decode(workflowSchema, given);
  const { metadata, spec } = problems.length === 0 ? value : given;
  const stem = (metadata.name ?? metadata.generateName ?? 'workflow').replace(/-$/, '').slice(0, 40);
  const name = `${stem}-${hash('sha256', JSON.stringify([title, given])).slice(0, 5)}`;
  return { title, workflow: { metadata: { name, labels: metadata.labels, annotations: metadata.annotations }, spec } };
}

/** The Workflows of the files, and the other objects, which are there for all of them. */
export async function readSubjects(files: readonly string[]): Promise<{ subjects: Subject[]; others: object[] }> {
  const subjects: Subject[] = [];
  const others: object[] = [];
  for (const file of files) {
    for (const object of await objectsIn(file)) {
      if (object.kind === 'Workflow')
        subjects.push(
          subjectOf(relative(process.env.INIT_CWD ?? '', file), { metadata: {}, ...(object as object) } as Workflow),
        );
      else if (object.kind !== 'CronWorkflow') others.push(object);
    }
  }
  return { subjects, others };
}

async function objectsIn(file: string): Promise<KubernetesObject[]> {
  try {
    const values = readManifests(await readFile(file, 'utf8')).map(({ value }) => value);
    return values.filter(isRecord) as unknown as KubernetesObject[];
  } catch (cause) {
    throw new Error(`${file}: ${messageOf(cause)}`, { cause });
  }
}
