// Prints the content at one location, or with "open" only opens it: node bundled-main.ts open|read LOCATION
import { Secret } from '@tiphys/core';
import { openStore, readArtifact } from '../index.ts';

const [action, json] = process.argv.slice(2);
const options = { readSecret: async () => new Secret('abcdabcd'), maxBytes: 1000 };
if (action === 'open') await openStore(JSON.parse(json), options);
console.log(action === 'open' ? 'opened' : String(await readArtifact(JSON.parse(json), options)));
