import { Signal, type Process } from '@tiphys/engine/offline';
import type { Unknowns, Variables } from '@tiphys/expr';

/** Ends a process that cannot go on without a value that only a real run would have. */
export class Undecided extends Error {
  override readonly name = 'Undecided';
  /** The name of the node that hangs on the values. */
  readonly place: string;
  readonly needs: readonly string[];

  constructor(place: string, needs: readonly string[]) {
    super(`${place} hangs on ${needs.join(', ')}`);
    this.place = place;
    this.needs = needs;
  }
}

/** Runs a process until it meets an unknown value. It then never ends, so nothing that waits for it starts. */
export function* untilUndecided(process: Process, onUndecided: (cause: Undecided) => void): Process {
  try {
    yield* process;
  } catch (error) {
    if (!(error instanceof Undecided)) throw error;
    onUndecided(error);
    yield [new Signal()];
  }
}

const standInPattern = /tiphys-unknown-(\d+)-x/g;

/**
 * Words that take the place of unknown values. They pass through parameters like any text, and are valid in names,
 * keys, JSON strings and YAML, so only an expression or a decision has to look out for them.
 */
export class StandIns {
  readonly #entries: { label: string; needs: readonly string[] }[] = [];
  readonly #byLabel = new Map<string, string>();

  /** The same label gives the same word. */
  for(label: string): string {
    const word = this.#byLabel.get(label) ?? this.#add(label, [label]);
    this.#byLabel.set(label, word);
    return word;
  }

  /** The labels of all that is unknown in a value. */
  needsOf(value: unknown): string[] {
    const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
    const needs = text.matchAll(standInPattern).flatMap(([, index]) => this.#entries[Number(index)]?.needs ?? []);
    return [...new Set(needs)];
  }

  /** Writes each word as `<label>`, for people. */
  spell(text: string, escape = (label: string): string => label): string {
    return text.replaceAll(standInPattern, (word, index) => {
      const entry = this.#entries[Number(index)];
      return entry ? `<${escape(this.spell(entry.label))}>` : word;
    });
  }

  /** How the tags and expressions of one node treat the words. */
  at(place: string): Unknowns {
    const insist = (value: unknown): void => {
      const needs = this.needsOf(value);
      if (needs.length > 0) throw new Undecided(place, needs);
    };
    const refuse = (need: string): never => {
      throw new Undecided(place, [need]);
    };
    return {
      insist,
      isUnknown: (value) => this.needsOf(value).length > 0,
      attempt: (source, { variables, budget }, evaluate, otherwise) => {
        try {
          insist(source);
          const now = (): never => refuse('the time');
          return evaluate({ variables: watched(variables, insist), budget, now, random: () => refuse('chance') });
        } catch (error) {
          if (!(error instanceof Undecided)) throw error;
          return otherwise(this.#add(`computed from ${error.needs.join(', ')}`, error.needs));
        }
      },
    };
  }

  #add(label: string, needs: readonly string[]): string {
    return `tiphys-unknown-${this.#entries.push({ label, needs }) - 1}-x`;
  }
}

function watched(variables: Variables, insist: Unknowns['insist']): Variables {
  return {
    get(name) {
      const value = variables.get(name);
      // On its way to `inputs.parameters.a`, an expression looks at `inputs.parameters`, but does not use its text.
      const [inner] = typeof value === 'string' ? variables.namesUnder(`${name}.`) : [];
      if (inner === undefined) insist(value);
      return value;
    },
    namesUnder: (prefix) => variables.namesUnder(prefix),
  };
}
