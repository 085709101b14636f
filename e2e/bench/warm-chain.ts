import { race } from './race/race.ts';
import { chain, realStep } from './race/specs.ts';
import { runWarm, warmUnits } from './race/warm.ts';

export default race({
  title: (size) => `A chain of ${size} warm steps`,
  size: 200,
  isWarm: true,
  engine: async (track, size, name) => (await runWarm(track, size, name, (length) => chain(length, realStep))).figures,
  units: warmUnits,
  ratios: (table) => [
    table.speedUp(20, 'time a step', 'its own pods'),
    table.speedUp(70, 'time a step'),
    { name: 'writes per step', unit: '', samples: table.samples('tiphys', 'writes per step'), target: { atMost: 3 } },
  ],
});
