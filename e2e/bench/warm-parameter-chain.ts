import { race } from './race/race.ts';
import { countingChain } from './race/specs.ts';
import { runWarm, warmUnits } from './race/warm.ts';

export default race({
  title: (size) => `A chain of ${size} warm steps that pass a parameter`,
  size: 200,
  isWarm: true,
  async engine(track, size, name) {
    const { figures, steps } = await runWarm(track, size, name, countingChain);
    const last = steps.find(({ displayName }) => displayName === `step-${steps.length - 1}`)?.outputs?.parameters?.[0]
      ?.value;
    if (last !== String(steps.length)) throw new Error(`The steps counted to ${last}, not to ${steps.length}.`);
    return figures;
  },
  units: warmUnits,
  ratios: (table) => [
    table.speedUp(15, 'time a step', 'its own pods'),
    { name: 'writes per step', unit: '', samples: table.samples('tiphys', 'writes per step'), target: { atMost: 3 } },
  ],
});
