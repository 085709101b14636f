import { join } from 'node:path';
import { messageOf } from '@tiphys/core';
import type { Bench, Benchmark, Measurement } from '../harness/benchmark.ts';
import { figure } from '../harness/report.ts';
import type { Figures } from '../harness/results.ts';
import { profiled } from './controller.ts';
import { provideEngine, withDatabase } from './engines.ts';
import { Table, titles, type Contender } from './table.ts';
import { Track } from './track.ts';

/** A benchmark that the contenders run in turns, each sample in a new namespace with a new controller. */
export interface Race {
  title: (size: number) => string;
  size: number;
  /** Takes one sample on a track whose controller has been started. */
  engine: (track: Track, size: number, name: Exclude<Contender, 'floor'>) => Promise<Figures>;
  floor?: (track: Track, size: number) => Promise<Figures>;
  /** Tiphys's controller offloads to the installation's PostgreSQL. Argo does not enter. */
  hasDatabase?: boolean;
  /** Tiphys runs it a second time, without workers. */
  isWarm?: boolean;
  /** Such a race has nobody to compare with, and so no place in the chart. */
  isTiphysOnly?: boolean;
  /** The units of the figures. The first is drawn in the chart. */
  units: Record<string, string>;
  ratios: (table: Table) => Measurement[];
}

export function race(definition: Race): Benchmark {
  return {
    description: definition.title(definition.size),
    async run(bench) {
      const { name, options, results } = bench;
      const size = options.size ?? definition.size;
      const usual: Contender[] = ['tiphys', 'tiphys-pods', 'floor', ...(options.argo ? (['argo-10ms'] as const) : [])];
      const contenders = (options.contenders?.map(contenderNamed) ?? usual).filter((each) => enters(definition, each));
      for (let round = 0; round < options.runs; round++) {
        for (const contender of contenders) {
          if (results.of(name, size, contender).length > round) continue;
          const figures = await sample(bench, definition, contender, size);
          results.add({ race: name, size, contender, takenAt: new Date().toISOString(), figures });
          const printed = Object.entries(figures).map(([key, value]) => `${key} ${figure.format(value)}`);
          console.log(`  ${titles[contender]}: ${printed.join(', ')}`);
        }
      }
      return sumUp(bench, definition, size);
    },
  };
}

function sumUp(bench: Bench, { title, units, ratios, isTiphysOnly }: Race, size: number): Measurement[] {
  const table = new Table((contender) => bench.results.of(bench.name, size, contender));
  const compared = Object.entries(units).map(([key, unit]) => ({ key, unit, rows: table.compare(key, unit) }));
  const [first] = compared;
  if (first?.rows.length && !isTiphysOnly) bench.draw(title(size), table.headline(first.key, first.unit));
  return [
    ...compared.flatMap(({ key, rows }) => rows.map((row) => ({ ...row, name: `${key}, ${row.name}` }))),
    ...ratios(table).filter(({ samples }) => samples.length > 0),
  ];
}

function enters({ floor, isWarm = false, isTiphysOnly, hasDatabase }: Race, contender: Contender): boolean {
  if (contender === 'tiphys-pods') return isWarm;
  return contender === 'floor' ? floor !== undefined : contender === 'tiphys' || !(isTiphysOnly ?? hasDatabase);
}

function contenderNamed(name: string): Contender {
  if (Object.hasOwn(titles, name)) return name as Contender;
  throw new Error(`There is no contender "${name}". Choose from ${Object.keys(titles).join(', ')}.`);
}

async function sample(
  { name, options }: Bench,
  definition: Race,
  contender: Contender,
  size: number,
): Promise<Figures> {
  const track = new Track();
  try {
    await track.open();
    if (contender === 'floor') return (await definition.floor?.(track, size)) ?? {};
    const plain = await provideEngine(contender === 'tiphys-pods' ? 'tiphys' : contender, options);
    const engine = definition.hasDatabase ? await withDatabase(plain, track.namespace) : plain;
    const profiles = contender === 'tiphys' ? options.profiles : undefined;
    await track.controller.start(profiles ? profiled(engine) : engine);
    const figures = await definition.engine(track, size, contender);
    if (profiles) await track.controller.saveProfile(join(profiles, `${name}-${size}.cpuprofile`));
    return figures;
  } catch (cause) {
    const log = contender === 'floor' ? '' : await track.controller.lastLines().catch(messageOf);
    throw new Error(`${titles[contender]} did not finish. ${log}`, { cause });
  } finally {
    await track.close();
  }
}
