import { median, type Measurement } from '../harness/benchmark.ts';
import type { Figures } from '../harness/results.ts';
import type { EngineName } from './engines.ts';

/** `tiphys-pods` is Tiphys without the workers that the race is about. */
export type Contender = EngineName | 'floor' | 'tiphys-pods';

export const titles: Record<Contender, string> = {
  tiphys: 'Tiphys',
  'tiphys-pods': 'Tiphys, pods',
  floor: 'floor',
  'argo-1ms': 'Argo, 1 ms',
  'argo-10ms': 'Argo, 10 ms',
  'argo-100ms': 'Argo, 100 ms',
  'argo-1s': 'Argo, 1 s',
  'argo-10s': 'Argo, 10 s',
  'argo-tuned': 'Argo, tuned',
  'argo-default': 'Argo, default',
};

const contenders = Object.keys(titles) as Contender[];

type Rival = 'floor' | 'its own pods' | "Argo's best";

/** The samples of one race. */
export class Table {
  readonly #figuresOf: (contender: Contender) => Figures[];

  constructor(figuresOf: (contender: Contender) => Figures[]) {
    this.#figuresOf = figuresOf;
  }

  /** One figure, for each contender that has it. */
  compare(key: string, unit: string, among = contenders): Measurement[] {
    return among
      .map((contender) => ({ name: titles[contender], unit, samples: this.samples(contender, key) }))
      .filter(({ samples }) => samples.length > 0);
  }

  /** The same, with only the best of the settings that are swept. */
  headline(key: string, unit: string): Measurement[] {
    const shown = new Set<Contender>([
      'tiphys',
      'tiphys-pods',
      'floor',
      ...this.#argoBest(key),
      'argo-tuned',
      'argo-default',
    ]);
    return this.compare(key, unit, [...shown]);
  }

  samples(contender: Contender, key: string): number[] {
    return this.#figuresOf(contender).flatMap((figures) => figures[key] ?? []);
  }

  /** Each of Tiphys's samples over the other's median. Argo's best is its lowest with any settings. */
  share(key: string, other: Rival, atMost: number): Measurement {
    return { name: `${key}, Tiphys over ${other}`, unit: 'x', samples: this.#over(key, other), target: { atMost } };
  }

  speedUp(atLeast: number, key = 'time', other: Rival = "Argo's best"): Measurement {
    const samples = this.#over(key, other).map((share) => 1 / share);
    return { name: `times as fast as ${other}`, unit: 'x', samples, target: { atLeast } };
  }

  #over(key: string, other: Rival): number[] {
    const [rival] =
      other === "Argo's best" ? this.#argoBest(key) : [other === 'floor' ? other : ('tiphys-pods' as const)];
    const theirs = rival ? this.samples(rival, key) : [];
    return theirs.length > 0 ? this.samples('tiphys', key).map((ours) => ours / median(theirs)) : [];
  }

  /** Empty if Argo has no sample. */
  #argoBest(key: string): Contender[] {
    return contenders
      .filter((name) => name.startsWith('argo') && this.samples(name, key).length > 0)
      .sort((a, b) => median(this.samples(a, key)) - median(this.samples(b, key)))
      .slice(0, 1);
  }
}
