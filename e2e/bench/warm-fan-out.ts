import { race } from './race/race.ts';
import { fanOut, realStep } from './race/specs.ts';
import { runWarm, warmUnits } from './race/warm.ts';

export default race({
  title: (size) => `A fan-out of ${size} warm steps`,
  size: 2000,
  isWarm: true,
  engine: async (track, size, name) => (await runWarm(track, size, name, (count) => fanOut(count, realStep))).figures,
  units: warmUnits,
  ratios: (table) => [
    table.speedUp(25, 'time a step', 'its own pods'),
    { name: 'writes per step', unit: '', samples: table.samples('tiphys', 'writes per step'), target: { atMost: 1.2 } },
  ],
});
