import { Opaque } from '../data/datum.ts';

/** A month or a weekday: a number in JSON and to `int()`, a name to `string()`. */
export class Ordinal extends Opaque {
  readonly typeName: string;
  readonly #number: bigint;
  readonly #name: string;

  constructor(kind: string, number: number, name = '') {
    super();
    this.typeName = kind;
    this.#number = BigInt(number);
    this.#name = name;
  }

  toScalar(): bigint {
    return this.#number;
  }

  toString(): string {
    return this.#name;
  }
}
