import { tiphysVersion } from '@tiphys/core/version';
import { RenameError, type Completion, type Location as Place, type Span } from '@tiphys/language';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  CompletionItemKind,
  createConnection,
  DiagnosticSeverity,
  DidChangeWatchedFilesNotification,
  LSPErrorCodes,
  ResponseError,
  TextDocuments,
  TextDocumentSyncKind,
  type Diagnostic,
  type Location,
  type Range,
  type ServerCapabilities,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import type { Finding } from '../lint/findings.ts';
import { keyOf, Sources } from './sources.ts';

const capabilities: ServerCapabilities = {
  textDocumentSync: TextDocumentSyncKind.Incremental,
  completionProvider: { triggerCharacters: ['{', '.'] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
};
const completionKinds: Record<Completion['kind'], CompletionItemKind> = {
  field: CompletionItemKind.Property,
  name: CompletionItemKind.Reference,
  variable: CompletionItemKind.Variable,
};
/** Lets the completion that follows a key go first. */
const typingPauseMs = 20;

/** Serves on standard input and output until the editor ends it. */
export function serve({ templates }: { templates: 'files' | 'ignore' }): void {
  const connection = createConnection();
  const documents = new TextDocuments(TextDocument);
  const sources = new Sources();
  const { workspace } = sources;
  const lint = {
    mayBeMissing: () => templates === 'ignore',
    advice: 'No file of the workspace has it. If only the cluster does, start the server with --templates ignore.',
  };

  /** The open files that are to be checked, the one that was edited first. Each may use a template of another. */
  let due: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  function checkSoon(first: string[] = []): void {
    due = [...new Set([...first, ...documents.keys()])];
    clearTimeout(timer);
    timer = setTimeout(checkNext, typingPauseMs);
  }
  function checkNext(): void {
    const document = documents.get(due.shift() ?? '');
    if (due.length > 0) timer = setTimeout(checkNext, typingPauseMs);
    if (!document) return;
    const { uri, version } = document;
    const diagnostics = sources.findingsIn(keyOf(uri), lint).map((finding) => diagnosticOf(finding, document));
    void connection.sendDiagnostics({ uri, version, diagnostics });
  }

  let canWatch = false;
  connection.onInitialize(async ({ workspaceFolders, rootUri, capabilities: ofClient }) => {
    canWatch = ofClient.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
    for (const { uri } of workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : [])) await sources.readFolder(uri);
    return { capabilities, serverInfo: { name: 'tiphys', version: tiphysVersion } };
  });
  connection.onInitialized(() => {
    const watchers = [{ globPattern: '**/*.{yaml,yml,json}' }];
    if (canWatch) void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers });
  });
  connection.onDidChangeWatchedFiles(async ({ changes }) => {
    for (const { uri } of changes) await sources.readFile(uri);
    checkSoon();
  });
  documents.onDidChangeContent(({ document }) => {
    sources.edit(document);
    checkSoon([document.uri]);
  });
  documents.onDidClose(async ({ document: { uri } }) => {
    await Promise.all([sources.close(uri), connection.sendDiagnostics({ uri, diagnostics: [] })]);
    checkSoon();
  });

  const cursorOf = ({
    textDocument: { uri },
    position,
  }: TextDocumentPositionParams): [file: string, offset: number] => [
    keyOf(uri),
    sources.documentOf(keyOf(uri))?.offsetAt(position) ?? 0,
  ];
  function locate({ file, start, end }: Place): Location {
    const document = sources.documentOf(file);
    if (!document) throw new Error(`${file} is not in the workspace`);
    return { uri: document.uri, range: { start: document.positionAt(start), end: document.positionAt(end) } };
  }
  const rangeIn = (file: string, span: Span): Range => locate({ ...span, file }).range;

  connection.onCompletion((request) => {
    const [file, end] = cursorOf(request);
    if (!sources.documentOf(file)) return [];
    const { start, items } = workspace.complete(file, end);
    const range = rangeIn(file, { start, end });
    return items.map(({ label, kind, insert = label, type, description }) => ({
      label,
      kind: completionKinds[kind],
      detail: type,
      documentation: description,
      textEdit: { range, newText: insert },
    }));
  });
  connection.onHover((request) => {
    const [file, offset] = cursorOf(request);
    const hover = workspace.hover(file, offset);
    return hover && { contents: { kind: 'plaintext', value: hover.text }, range: rangeIn(file, hover) };
  });
  connection.onDefinition((request) => workspace.definitions(...cursorOf(request)).map(locate));
  connection.onReferences((request) =>
    workspace
      .references(...cursorOf(request))
      .filter(({ defines }) => request.context.includeDeclaration || !defines)
      .map(locate),
  );
  connection.onPrepareRename((request) => {
    const mention = workspace.mentionAt(...cursorOf(request));
    return mention && locate(mention).range;
  });
  connection.onRenameRequest((request) => {
    try {
      const byFile = Map.groupBy(workspace.rename(...cursorOf(request), request.newName).map(locate), ({ uri }) => uri);
      const changes = Array.from(
        byFile,
        ([uri, places]) => [uri, places.map(({ range }) => ({ range, newText: request.newName }))] as const,
      );
      return { changes: Object.fromEntries(changes) };
    } catch (error) {
      throw error instanceof RenameError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
    }
  });

  documents.listen(connection);
  connection.listen();
}

/** From where it begins to the end of its line. */
function diagnosticOf({ line, column, severity, message }: Finding, document: TextDocument): Diagnostic {
  const start = { line: line - 1, character: column - 1 };
  const end = document.positionAt(document.offsetAt({ ...start, character: Number.MAX_SAFE_INTEGER }));
  const level = severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
  return { range: { start, end }, severity: level, source: 'tiphys', message };
}
