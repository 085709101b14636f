import { chainUnits, runBareChain, runChain } from './race/pod-chain.ts';
import { race } from './race/race.ts';
import { countingChain } from './race/specs.ts';

export default race({
  title: (size) => `A chain of ${size} steps that pass a parameter, real pods`,
  size: 20,
  async engine(track, size) {
    const { figures, steps } = await runChain(track, size, countingChain);
    const last = steps.find(({ displayName }) => displayName === `step-${size - 1}`)?.outputs?.parameters?.[0]?.value;
    if (last !== String(size)) throw new Error(`The steps counted to ${last}, not to ${size}.`);
    return figures;
  },
  floor: runBareChain,
  units: chainUnits,
  ratios: (table) => [table.speedUp(2.5), table.share('time', 'floor', 1.3)],
});
