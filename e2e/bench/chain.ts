import { chainUnits, runBareChain, runChain } from './race/pod-chain.ts';
import { race } from './race/race.ts';
import { chain, realStep } from './race/specs.ts';

export default race({
  title: (size) => `A chain of ${size} plain steps, real pods`,
  size: 20,
  engine: async (track, size) => (await runChain(track, size, (length) => chain(length, realStep))).figures,
  floor: runBareChain,
  units: chainUnits,
  ratios: (table) => [
    table.speedUp(3),
    table.share('time', 'floor', 1.1),
    table.share('writes per step', "Argo's best", 0.5),
    { name: 'writes per step', unit: '', samples: table.samples('tiphys', 'writes per step'), target: { atMost: 3.5 } },
  ],
});
