import { readYaml } from '@tiphys/core';
import { completionsAt, type Completions } from './completion.ts';
import { describeDefinition, describeField } from './hover.ts';
import { outlineOf, type Span } from './outline.ts';
import { resourceOf, type Resource } from './place.ts';
import { mentionsIn, type Mention, type SymbolKind } from './symbols.ts';

export interface Location extends Span {
  file: string;
}

/** Its message tells the user why. */
export class RenameError extends Error {
  override readonly name = 'RenameError';
}

const memberName = [/^[a-zA-Z0-9][-a-zA-Z0-9]*$/, 'letters, digits and hyphens'] as const;
const valueName = [/^[-\w]+$/, 'letters, digits, hyphens and underscores'] as const;
const nameRules: Record<SymbolKind, readonly [RegExp, string]> = {
  resource: [/^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$/, 'small letters, digits, hyphens and dots'],
  template: memberName,
  step: memberName,
  parameter: valueName,
  artifact: valueName,
};

/** A file is read when something is first asked of it. */
class File {
  readonly name: string;
  readonly text: string;
  #read: { resources: Resource[]; hasErrors: boolean } | undefined;
  #mentions: (Mention & Location)[] | undefined;

  constructor(name: string, text: string) {
    this.name = name;
    this.text = text;
  }

  get contents(): { resources: Resource[]; hasErrors: boolean } {
    if (this.#read) return this.#read;
    const { documents, hasErrors } = outlineOf(this.text);
    return (this.#read = {
      resources: documents.map((document, index) => resourceOf(document, this.name, index)),
      hasErrors,
    });
  }

  get mentions(): (Mention & Location)[] {
    return (this.#mentions ??= this.contents.resources
      .flatMap((resource) => mentionsIn(resource, this.text))
      .map((mention) => ({ ...mention, file: this.name })));
  }
}

/** The texts that an editor has, by any names that tell them apart. */
export class Workspace {
  readonly #files = new Map<string, File>();

  set(name: string, text: string): void {
    if (this.#files.get(name)?.text !== text) this.#files.set(name, new File(name, text));
  }

  delete(name: string): void {
    this.#files.delete(name);
  }

  complete(name: string, offset: number): Completions {
    const sharing = this.#files
      .values()
      .filter((file) => file.name !== name && /kind["']?: *["']?(Cluster)?WorkflowTemplate/.test(file.text));
    return completionsAt(
      name,
      this.#files.get(name)?.text ?? '',
      offset,
      sharing.flatMap(({ contents }) => contents.resources).toArray(),
    );
  }

  hover(name: string, offset: number): (Span & { text: string }) | undefined {
    const mention = this.mentionAt(name, offset);
    const [definition] = this.definitions(name, offset);
    if (mention && definition) return { start: mention.start, end: mention.end, text: describeDefinition(definition) };
    for (const { kind, words } of this.#files.get(name)?.contents.resources ?? []) {
      const key = words.find((word) => word.isKey && covers(word, offset));
      const text = key && describeField(kind, key);
      if (text) return { start: key.start, end: key.end, text };
    }
    return undefined;
  }

  mentionAt(name: string, offset: number): (Mention & Location) | undefined {
    return this.#files.get(name)?.mentions.find((mention) => covers(mention, offset));
  }

  /** As in lint, one in the same file hides the others. */
  definitions(name: string, offset: number): (Mention & Location)[] {
    const mention = this.mentionAt(name, offset);
    const all = mention ? this.#namesakes(mention.name).filter(({ id, defines }) => id === mention.id && defines) : [];
    return all.some(({ file }) => file === name) ? all.filter(({ file }) => file === name) : all;
  }

  /** With the definitions. */
  references(name: string, offset: number): (Mention & Location)[] {
    const mention = this.mentionAt(name, offset);
    if (!mention) return [];
    const namesakes = this.#namesakes(mention.name);
    const ids = new Set([mention.id]);
    for (const known of ids)
      for (const { id, tiedTo } of namesakes) if (tiedTo && (id === known || tiedTo === known)) ids.add(id).add(tiedTo);
    return namesakes.filter(({ id }) => ids.has(id));
  }

  /** The places that are to get the new name. Throws `RenameError` if that could break a workflow. */
  rename(name: string, offset: number, newName: string): Location[] {
    const mentions = this.references(name, offset);
    const [first] = mentions;
    if (!first) throw new RenameError('There is no template, step, parameter or artifact here.');
    const broken = this.#files.values().find((file) => file.text.includes(first.name) && file.contents.hasErrors);
    if (broken)
      throw new RenameError(
        `${broken.name} is not valid YAML, so its uses of "${first.name}" cannot be found. Mend it first.`,
      );
    if (!mentions.some(({ defines }) => defines))
      throw new RenameError(`No file of the workspace defines "${first.name}".`);
    const [pattern, letters] = nameRules[first.kind];
    if (!pattern.test(newName)) throw new RenameError(`The name of a ${first.kind} has only ${letters}.`);
    if (/^[\d-]/.test(newName) || readYaml(newName) !== newName)
      throw new RenameError(`"${newName}" would need quotes in some places. Choose another name.`);
    const taken = new Set(mentions.map(({ id }) => id.slice(0, -first.name.length) + newName));
    if (newName !== first.name && this.#namesakes(newName).some(({ id, defines }) => defines && taken.has(id)))
      throw new RenameError(`There is a ${first.kind} "${newName}" already.`);
    if (newName.includes('-') && mentions.some(({ isIdentifier }) => isIdentifier))
      throw new RenameError(
        `An expression reads it as .${first.name}, where a hyphen would be a minus. Write ['${first.name}'] there first.`,
      );
    return mentions.map(({ file, start, end }) => ({ file, start, end }));
  }

  #namesakes(name: string): (Mention & Location)[] {
    const files = this.#files.values().filter(({ text }) => text.includes(name));
    return files.flatMap(({ mentions }) => mentions.filter((mention) => mention.name === name)).toArray();
  }
}

function covers({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}
