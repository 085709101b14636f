import { didYouMean, type Template, type TemplateRef, type WorkflowSpec } from '@tiphys/core';
import { applyTemplateDefaults } from '../effective-spec.ts';
import type { Names } from './names.ts';
import type { Place } from './place.ts';
import { stepVariables } from './variables.ts';

export interface TemplateName {
  readonly name: string;
  readonly clusterScope: boolean;
}

/** Where WorkflowTemplates and ClusterWorkflowTemplates come from. */
export interface TemplateSource {
  getTemplate(ref: TemplateName): { readonly spec: WorkflowSpec } | undefined;
  /** The names that exist, from which to suggest one for a name that does not. */
  templateNames?(clusterScope: boolean): Iterable<string>;
  /** Is asked of one that was not found. If it says yes, that is no error, and what rests on it is not checked. */
  mayBeMissing?(ref: TemplateName): boolean;
}

/** One list of templates, in which a bare template name is looked up. */
export interface Library {
  readonly byName: ReadonlyMap<string, number>;
  readonly templates: readonly Template[];
  readonly place: Place;
}

export interface Entry {
  /** As it is written. */
  readonly written: Template;
  /** With `templateDefaults` applied. */
  readonly template: Template;
  /** What later steps can read of a step that runs it. */
  readonly variables: Names;
  readonly library: Library;
  readonly place: Place;
}

export function libraryOf(templates: readonly Template[] = [], place: Place): Library {
  const byName = new Map(templates.map(({ name = '' }, index) => [name, index] as const).toReversed());
  return { byName, templates, place };
}

/** Finds a WorkflowTemplate or ClusterWorkflowTemplate, and gives the place of its spec. */
export function findSpec(
  { name = '', clusterScope = false }: TemplateRef,
  source: TemplateSource,
  place: Place,
): { spec: WorkflowSpec; place: Place } | undefined {
  const resource = `${clusterScope ? 'Cluster' : ''}WorkflowTemplate "${name}"`;
  const spec = name ? source.getTemplate({ name, clusterScope })?.spec : undefined;
  if (spec) return { spec, place: place.within(resource).at('spec') };
  if (name && source.mayBeMissing?.({ name, clusterScope })) return undefined;
  const advice = (): string =>
    source.getTemplate({ name, clusterScope: !clusterScope })
      ? ` Set clusterScope to ${!clusterScope}.`
      : didYouMean(name, source.templateNames?.(clusterScope) ?? []);
  place.at('name').error(name ? `${resource} not found.${advice()}` : 'name is required');
  return undefined;
}

/** Finds the templates that a workflow calls, and lists each once, so that checking them needs no recursion. */
export class Catalog {
  readonly #source: TemplateSource;
  readonly #defaults: Template | undefined;
  readonly #libraries = new Map<string, Library>();
  readonly #entries = new Map<Template, Entry>();

  constructor(source: TemplateSource, defaults: Template | undefined) {
    this.#source = source;
    this.#defaults = defaults;
  }

  /** The templates found so far, and those found while the caller goes through them. */
  found(): Iterable<Entry> {
    return this.#entries.values();
  }

  /** Makes references to `ref` lead to a library that is already at hand. */
  alias(ref: TemplateName, library: Library): void {
    this.#libraries.set(keyOf(ref), library);
  }

  add(written: Template, library: Library, place: Place): Entry {
    const entry = this.#entries.get(written) ?? this.inline(written, library, place);
    this.#entries.set(written, entry);
    return entry;
  }

  /** An entry that is not listed, because it is checked where it stands. */
  inline(written: Template, library: Library, place: Place): Entry {
    const template = applyTemplateDefaults(written, this.#defaults);
    return { written, template, variables: stepVariables(template), library, place };
  }

  named(
    name: string,
    library: Library,
    place: Place,
    missing = `template name '${name}' undefined`,
  ): Entry | undefined {
    const index = library.byName.get(name) ?? -1;
    const written = library.templates[index];
    if (written) return this.add(written, library, library.place.at(index));
    place.error(`${missing}.${didYouMean(name, library.byName.keys())}`);
    return undefined;
  }

  referenced(ref: TemplateRef, place: Place): Entry | undefined {
    let library = this.#libraries.get(keyOf(ref));
    if (!library) {
      const found = findSpec(ref, this.#source, place);
      if (!found) return undefined;
      library = libraryOf(found.spec.templates, found.place.at('templates'));
      this.#libraries.set(keyOf(ref), library);
    }
    const { name, template = '' } = ref;
    return this.named(template, library, place.at('template'), `template reference ${name}.${template} not found`);
  }
}

function keyOf({ name, clusterScope }: TemplateRef): string {
  return `${clusterScope ? 'cluster' : 'namespaced'}/${name}`;
}
