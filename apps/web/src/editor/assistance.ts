import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import type { EditorState, Extension } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import type { Completion, Workspace } from '@tiphys/language';

const file = 'editor';
const icons: Record<Completion['kind'], string> = { field: 'property', name: 'constant', variable: 'variable' };

/** Loaded at the first use, since it holds the schema of every field. */
async function workspaceOf({ doc }: EditorState): Promise<Workspace> {
  const language = await import('@tiphys/language');
  const workspace = new language.Workspace();
  workspace.set(file, doc.toString());
  return workspace;
}

const complete: CompletionSource = async (context) => {
  const { state, pos, explicit } = context;
  if (!explicit && !context.matchBefore(/[\w.-]|\{\{/)) return null;
  const { start, items } = (await workspaceOf(state)).complete(file, pos);
  const options = items.map(({ label, kind, insert, type, description }) => ({
    label,
    type: icons[kind],
    apply: insert,
    detail: type,
    info: description,
  }));
  return { from: start, options, validFor: /^[\w-]*$/ };
};

/** Completion and hover, as `tiphys lsp` gives them. Nothing is chosen at first, so Enter stays a new line. */
export const assistance: Extension = [
  autocompletion({ override: [complete], selectOnOpen: false }),
  hoverTooltip(async ({ state }, offset) => {
    const hover = (await workspaceOf(state)).hover(file, offset);
    if (!hover) return null;
    const dom = Object.assign(document.createElement('div'), { className: 'editor-hover', textContent: hover.text });
    return { pos: hover.start, end: hover.end, create: () => ({ dom }) };
  }),
];
