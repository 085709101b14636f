// What an editor knows of workflow files: fields and their descriptions, completion, hover, definitions and renaming.
//
// - It is pure, so `tiphys lsp` and the web editor run the same code. Places in a text are offsets.
// - A text may be half typed. Nothing here throws for that, but a rename is refused.
export type { Completion, Completions } from './completion.ts';
export { descriptionOf, ownFields } from './fields.ts';
export { jsonSchemaOf, workflowJsonSchema } from './json-schema.ts';
export type { Span } from './outline.ts';
export { RenameError, Workspace, type Location } from './workspace.ts';
