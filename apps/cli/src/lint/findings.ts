import {
  decodeSubmitted,
  formatProblem,
  type Position,
  type Problem,
  readManifests,
  type WorkflowTemplate,
  YamlError,
} from '@tiphys/core';
import { type TemplateName, unportable, validate } from '@tiphys/spec';
import { type Document, decodeDocuments } from './documents.ts';

export interface Source {
  readonly file: string;
  readonly text: string;
}

export interface Finding extends Position {
  readonly file: string;
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

/** What is wrong in some files, in the order of the files and their lines. Templates are looked for among them. */
export function findingsIn(sources: readonly Source[], decoder = decodeSubmitted, isPortable = false): Finding[] {
  const files = sources.map((source) => read(source, decoder));
  const templates = new Templates(files.flatMap(({ documents }) => documents));
  return files.flatMap(({ documents, findings }) =>
    [...findings, ...documents.flatMap((document) => findingsOf(document, templates, isPortable))].sort(
      (a, b) => a.line - b.line || a.column - b.column,
    ),
  );
}

function read({ file, text }: Source, decoder: typeof decodeSubmitted): { documents: Document[]; findings: Finding[] } {
  try {
    const manifests = readManifests(text);
    if (manifests.length === 0) throw new YamlError('the file holds no document', { line: 1, column: 1 });
    const findings = manifests
      .flatMap(({ repeatedKeys }) => repeatedKeys)
      .map(({ key, position }): Finding => {
        const message = `the key "${key}" appears twice, and only the last counts. Remove one of them.`;
        return { file, ...position, severity: 'warning', message };
      });
    return { documents: decodeDocuments(file, manifests, decoder), findings };
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    return { documents: [], findings: [{ file, ...error.position, severity: 'error', message: error.reason }] };
  }
}

function findingsOf(document: Document, templates: Templates, isPortable: boolean): Finding[] {
  const extensions = isPortable && document.resource && document.isWhole ? unportable(document.resource) : [];
  return [...problemsOf(document, templates), ...extensions].map((problem) => ({
    file: document.file,
    ...document.locate(problem.path),
    severity: problem.kind === 'error' ? 'error' : 'warning',
    message: formatProblem(problem),
  }));
}

function problemsOf(document: Document, templates: Templates): readonly Problem[] {
  if (!document.resource || !document.isWhole) return document.problems;
  const malformed: Document[] = [];
  const problems = validate(document.resource, {
    lint: true,
    templateNames: (clusterScope) => templates.names(clusterScope),
    getTemplate(name) {
      const found = templates.find(name, document);
      if (!found || found.isWhole) return found?.resource as WorkflowTemplate | undefined;
      malformed.push(found);
      return undefined;
    },
  });
  const [blocker] = malformed;
  const known = new Set(document.problems.map(formatProblem));
  const further = problems.filter((problem) => !known.has(formatProblem(problem)));
  if (!blocker) return [...document.problems, ...further.map(withOfflineAdvice)];
  const message = `not checked, because it uses "${nameOf(blocker)}" in ${blocker.file}, which has errors`;
  return [...document.problems, { kind: 'error', path: [], message }];
}

function withOfflineAdvice(problem: Problem): Problem {
  if (!/WorkflowTemplate "[^"]*" not found\.$/.test(problem.message)) return problem;
  return { ...problem, message: `${problem.message} No cluster is read, so name the template's file too.` };
}

function nameOf({ resource }: Document): string {
  return resource?.metadata?.name ?? '';
}

export class Templates {
  readonly #namespaced: ReadonlyMap<string, Document[]>;
  readonly #clusterWide: ReadonlyMap<string, Document[]>;

  constructor(documents: readonly Document[]) {
    const ofKind = (kind: string): Document[] => documents.filter(({ resource }) => resource?.kind === kind);
    this.#namespaced = Map.groupBy(ofKind('WorkflowTemplate'), nameOf);
    this.#clusterWide = Map.groupBy(ofKind('ClusterWorkflowTemplate'), nameOf);
  }

  names(clusterScope: boolean): Iterable<string> {
    return (clusterScope ? this.#clusterWide : this.#namespaced).keys();
  }

  /** A template in the user's own file wins; otherwise the last, as when the files are applied in order. */
  find({ name, clusterScope }: TemplateName, user: Document): Document | undefined {
    const namespace = clusterScope ? undefined : user.resource?.metadata.namespace;
    const named = (clusterScope ? this.#clusterWide : this.#namespaced).get(name) ?? [];
    const visible = named.filter(
      ({ resource }) => !namespace || (resource?.metadata.namespace ?? namespace) === namespace,
    );
    return visible.findLast(({ file }) => file === user.file) ?? visible.at(-1);
  }
}
