import { fileURLToPath, pathToFileURL } from 'node:url';
import { Workspace } from '@tiphys/language';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { filesIn, holdsArgoObjects, isTestFile, readText } from '../files.ts';
import {
  findingsInFile,
  parseFile,
  Templates,
  type Finding,
  type LintOptions,
  type ParsedFile,
} from '../lint/findings.ts';

/** Of each folder. An editor may be opened on a whole home folder. */
const mostFiles = 5000;

/** The workflow files of an editor's folders, as they are in its buffers or else on disk. */
export class Sources {
  readonly workspace = new Workspace();
  /** By `keyOf` their URIs. */
  readonly #files = new Map<string, { document: TextDocument; parsed?: ParsedFile }>();
  readonly #open = new Set<string>();

  async readFolder(uri: string): Promise<void> {
    const files = uri.startsWith('file:') ? await filesIn(fileURLToPath(uri)) : [];
    for (const file of files.slice(0, mostFiles)) await this.readFile(pathToFileURL(file).href);
  }

  /** One that cannot be read is dropped. */
  async readFile(uri: string): Promise<void> {
    const text = uri.startsWith('file:') ? await readText(fileURLToPath(uri)).catch(() => '') : '';
    if (!this.#open.has(keyOf(uri))) this.#set(TextDocument.create(uri, 'yaml', 0, text.replace(/^\uFEFF/, '')));
  }

  edit(document: TextDocument): void {
    this.#open.add(keyOf(document.uri));
    this.#set(document);
  }

  async close(uri: string): Promise<void> {
    this.#open.delete(keyOf(uri));
    await this.readFile(uri);
  }

  /** Undefined for a file that is not ours. */
  documentOf(key: string): TextDocument | undefined {
    return this.#files.get(key)?.document;
  }

  findingsIn(key: string, options: LintOptions): Finding[] {
    const parsedOf = (file: string): ParsedFile[] => {
      const entry = this.#files.get(file);
      return entry ? [(entry.parsed ??= parseFile({ file, text: entry.document.getText() }))] : [];
    };
    const sharing = this.#files.keys().filter((file) => this.documentOf(file)?.getText().includes('WorkflowTemplate'));
    const templates = new Templates(
      sharing
        .flatMap(parsedOf)
        .flatMap(({ documents }) => documents)
        .toArray(),
    );
    return parsedOf(key).flatMap((file) => findingsInFile(file, templates, options));
  }

  #set(document: TextDocument): void {
    const [key, text] = [keyOf(document.uri), document.getText()];
    if (holdsArgoObjects(text) && !isTestFile(key)) {
      this.#files.set(key, { document });
      this.workspace.set(key, text);
    } else {
      this.#files.delete(key);
      this.workspace.delete(key);
    }
  }
}

/** Editors escape different signs in a URI. */
export function keyOf(uri: string): string {
  return uri.startsWith('file:') ? fileURLToPath(uri) : uri;
}
