// Where the names of templates, steps, parameters and artifacts are defined and used. Each file is read by itself:
// a symbol's ID follows from names alone, so a use finds its definition in whichever file has it.
import { listAt, namesAt, textAt, valueAt, type Span, type Word } from './outline.ts';
import {
  calleeId,
  isExpression,
  membersOf,
  placeOf,
  referredId,
  templateId,
  type Place,
  type Resource,
} from './place.ts';

export type SymbolKind = 'resource' | 'template' | 'step' | 'parameter' | 'artifact';

export interface Mention extends Span {
  kind: SymbolKind;
  id: string;
  name: string;
  /** Where it is defined: what it names. */
  defines?: unknown;
  /** Another symbol that must keep the same name, as an entry point's input and the workflow's parameter must. */
  tiedTo?: string;
  /** It follows a dot in an expression, where a hyphen would be a minus. */
  isIdentifier?: boolean;
}

type Named = Pick<Mention, 'kind' | 'id' | 'defines' | 'tiedTo'>;

export function mentionsIn(resource: Resource, text: string): Mention[] {
  return resource.words.flatMap((word) => {
    const hasTags = word.value.includes('{{');
    if (word.isKey && !hasTags) return [];
    const place = placeOf(resource, word.path);
    if (hasTags || isExpression(place)) return [...variablesIn(word, place, text)];
    if (place.field === (place.call ? 'depends' : 'dag.target')) return [...tasksIn(word, place, text)];
    const symbol = word.value && symbolOf(word, place);
    return symbol ? [{ ...symbol, start: word.start, end: word.end, name: word.value }] : [];
  });
}

const stepId = (template: string | undefined, name: string): string => `${template} step ${name}`;
const kindOf = (list: string): SymbolKind => (list === 'artifacts' ? 'artifact' : 'parameter');

function symbolOf(
  { value: name, path }: Word,
  { resource, frames: [frame], call, isHook, field = '' }: Place,
): Named | undefined {
  const { id, library, spec, value: whole } = resource;
  const owner = valueAt(whole, ...path.slice(0, -1));
  if (path.join('.') === 'metadata.name')
    return resource.kind.endsWith('WorkflowTemplate') ? { kind: 'resource', id, defines: whole } : undefined;
  if (field === (call ? 'templateRef.name' : 'workflowTemplateRef.name'))
    return { kind: 'resource', id: referredId(owner) };
  if (call && field === 'templateRef.template') return { kind: 'template', id: templateId(referredId(owner), name) };
  if ((call ? ['template', 'onExit'] : frame ? [] : ['entrypoint', 'onExit']).includes(field))
    return { kind: 'template', id: templateId(library, name) };
  if (field === 'name' && frame && !isHook)
    return call
      ? { kind: 'step', id: stepId(frame.id, name), defines: call }
      : { kind: 'template', id: frame.id, defines: frame.value };
  if (field === 'dependencies' && call) return { kind: 'step', id: stepId(frame?.id, name) };

  const [, side, list = ''] = /^(arguments|inputs|outputs)\.(parameters|artifacts)\.name$/.exec(field) ?? [];
  const kind = kindOf(list);
  const ofWorkflow = `${library} arguments.${list}.${name}`;
  if (side === 'arguments' && call) return { kind, id: `${calleeId(resource, frame, call)} inputs.${list}.${name}` };
  if (side === 'arguments')
    return frame ? undefined : { kind, id: ofWorkflow, defines: library === id ? owner : undefined };
  if (!side || !frame || call) return undefined;
  const isGiven =
    side === 'inputs' &&
    [textAt(spec, 'entrypoint'), textAt(spec, 'onExit')].some((each) => frame.id === templateId(id, each));
  return { kind, id: `${frame.id} ${side}.${list}.${name}`, defines: owner, tiedTo: isGiven ? ofWorkflow : undefined };
}

function* tasksIn({ start, end }: Word, { frames: [frame] }: Place, text: string): Iterable<Mention> {
  for (const { 0: name, index } of text.slice(start, end).matchAll(/(?<![\w.-])\w[\w-]*/g))
    yield { kind: 'step', id: stepId(frame?.id, name), name, start: start + index, end: start + index + name.length };
}

/** A part of a variable's name is `.name`, or `['name']` with whatever YAML needs around the quotes. */
const inTag = { chain: /(?<![\w.-])(steps|tasks|inputs|outputs|workflow)((?:\.[\w-]+)+)/g, part: /\.([\w-]+)/dg };
const inExpression = {
  chain: /(?<![\w.])(steps|tasks|inputs|outputs|workflow)((?:\??\.\w+|(?:\?\.)?\[[\\'"]{1,2}[\w-]+[\\'"]{1,2}\])+)/g,
  part: /(?:\.|\[[\\'"]+)([\w-]+)/dg,
};

function* variablesIn({ start, end }: Word, place: Place, text: string): Iterable<Mention> {
  const source = text.slice(start, end);
  // The innermost braces hold a plain tag. An expression is what is left between `{{=` and its end.
  const plain = [...source.matchAll(/\{\{(?!=)[^{}]*\}\}/g)];
  const rest = source.replaceAll(/\{\{(?!=)[^{}]*\}\}/g, (tag) => ' '.repeat(tag.length));
  const expressions = isExpression(place) ? [{ 0: rest, index: 0 }] : [...rest.matchAll(/\{\{=(?:(?!\{\{=|\}\}).)*/gs)];
  for (const [regions, syntax] of [
    [plain, inTag],
    [expressions, inExpression],
  ] as const) {
    for (const region of regions) {
      for (const { 1: root = '', 2: tail = '', index } of region[0].matchAll(syntax.chain)) {
        const offset = start + region.index + index + root.length;
        const parts = [...tail.matchAll(syntax.part)];
        for (const [at, symbol] of symbolsIn(
          root,
          parts.map(([, name = '']) => name),
          place,
        )) {
          const [written = '', name = ''] = parts[at] ?? [];
          const from = offset + (parts[at]?.indices?.[1]?.[0] ?? 0);
          yield {
            ...symbol,
            name,
            start: from,
            end: from + name.length,
            isIdentifier: syntax === inExpression && written.startsWith('.'),
          };
        }
      }
    }
  }
}

/** By the index of the part that names each. An inline template reads what the templates around it have too. */
function* symbolsIn(root: string, parts: readonly string[], { resource, frames }: Place): Iterable<[number, Named]> {
  const [first = '', second, third, fourth] = parts;
  if (root === 'workflow') {
    if (first === 'parameters' && second)
      yield [1, { kind: 'parameter', id: `${resource.library} arguments.parameters.${second}` }];
  } else if (root === 'inputs' || root === 'outputs') {
    const frame = frames.find(({ value }) => namesAt(value, root, first).includes(second ?? ''));
    if (frame) yield [1, { kind: kindOf(first), id: `${frame.id} ${root}.${first}.${second}` }];
  } else {
    for (const frame of frames) {
      const isOfKind = listAt(frame.value, ...(root === 'steps' ? ['steps'] : ['dag', 'tasks'])).length > 0;
      const step = isOfKind && membersOf(frame.value).find((each) => textAt(each, 'name') === first);
      if (!step) continue;
      yield [0, { kind: 'step', id: stepId(frame.id, first) }];
      if (second === 'outputs' && third && fourth)
        yield [3, { kind: kindOf(third), id: `${calleeId(resource, frame, step)} outputs.${third}.${fourth}` }];
      return;
    }
  }
}
