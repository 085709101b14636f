import { generate } from 'selfsigned';

const pems = await generate([{ name: 'commonName', value: 'localhost' }], { keyType: 'ec', algorithm: 'sha256' });

/** For encryption only: a scraper must skip verification, as with Argo. Importing this module makes it. */
export const certificate = { cert: pems.cert, key: pems.private };
