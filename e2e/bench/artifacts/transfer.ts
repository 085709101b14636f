// Moves one artifact in a process of its own, and prints that process's peak memory in MB.
import { loadArtifact, saveArtifact } from '@tiphys/artifacts';
import { Secret } from '@tiphys/core';

const [direction, artifact = '', path = ''] = process.argv.slice(2);
const transfer = direction === 'save' ? saveArtifact : loadArtifact;
await transfer(JSON.parse(artifact), path, { readSecret: async ({ key }) => new Secret(key) });
console.log((process.resourceUsage().maxRSS * 1024) / 1e6);
