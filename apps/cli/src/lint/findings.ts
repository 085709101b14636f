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

export interface LintOptions {
  /** With `decode`, a number may stand for a string. */
  decoder?: typeof decodeSubmitted;
  portable?: boolean;
  /** Is asked of a template that no file holds. If it says yes, that is no error. */
  mayBeMissing?(name: TemplateName, user: Document): boolean;
  /** What to do about a template that no file holds. */
  advice?: string;
}

export interface ParsedFile {
  readonly documents: readonly Document[];
  /** Of its YAML. */
  readonly findings: readonly Finding[];
}

/** What is wrong in some files, in the order of the files and their lines. Templates are looked for among them. */
export function findingsIn(sources: readonly Source[], options: LintOptions = {}): Finding[] {
  const files = sources.map((source) => parseFile(source, options.decoder));
  const templates = new Templates(files.flatMap(({ documents }) => documents));
  return files.flatMap((file) => findingsInFile(file, templates, options));
}

export function findingsInFile(
  { documents, findings }: ParsedFile,
  templates: Templates,
  options: LintOptions,
): Finding[] {
  return [...findings, ...documents.flatMap((document) => findingsOf(document, templates, options))].sort(
    (a, b) => a.line - b.line || a.column - b.column,
  );
}

export function parseFile({ file, text }: Source, decoder = decodeSubmitted): ParsedFile {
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

function findingsOf(document: Document, templates: Templates, options: LintOptions): Finding[] {
  const extensions = options.portable && document.resource && document.isWhole ? unportable(document.resource) : [];
  return [...problemsOf(document, templates, options), ...extensions].map((problem) => ({
    file: document.file,
    ...document.locate(problem.path),
    severity: problem.kind === 'error' ? 'error' : 'warning',
    message: formatProblem(problem),
  }));
}

function problemsOf(document: Document, templates: Templates, options: LintOptions): readonly Problem[] {
  if (!document.resource || !document.isWhole) return document.problems;
  const malformed: Document[] = [];
  const problems = validate(document.resource, {
    lint: true,
    templateNames: (clusterScope) => templates.names(clusterScope),
    mayBeMissing: (name) => options.mayBeMissing?.(name, document) ?? false,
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
  if (!blocker) return [...document.problems, ...further.map((problem) => withAdvice(problem, options))];
  const message = `not checked, because it uses "${nameOf(blocker)}" in ${blocker.file}, which has errors`;
  return [...document.problems, { kind: 'error', path: [], message }];
}

function withAdvice(
  problem: Problem,
  { advice = "No cluster is read, so name the template's file too." }: LintOptions,
): Problem {
  if (!/WorkflowTemplate "[^"]*" not found\.$/.test(problem.message)) return problem;
  return { ...problem, message: `${problem.message} ${advice}` };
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
