import { appendFileSync, existsSync, readFileSync } from 'node:fs';

export type Figures = Record<string, number>;

export interface Sample {
  race: string;
  size: number;
  contender: string;
  takenAt: string;
  figures: Figures;
}

/** The samples of races. Given a file, it has one on each line, so that a run can be split or resumed. */
export class Results {
  readonly #file: string | undefined;
  readonly #samples: Sample[];

  constructor(file?: string) {
    const lines = file && existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
    this.#file = file;
    this.#samples = lines.filter((line) => line.trim()).map((line) => JSON.parse(line) as Sample);
  }

  add(sample: Sample): void {
    this.#samples.push(sample);
    if (this.#file) appendFileSync(this.#file, `${JSON.stringify(sample)}\n`);
  }

  of(race: string, size: number, contender: string): Figures[] {
    return this.#samples
      .filter((sample) => sample.race === race && sample.size === size && sample.contender === contender)
      .map(({ figures }) => figures);
  }
}
