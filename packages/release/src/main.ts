/** `npm run release`: writes all that a user installs to one folder, with no container engine, and can publish the images. */
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '@tiphys/core';
import { apps } from '@tiphys/images';
import { step } from '@tiphys/scripts';
import { checksumFile, writeChecksums } from './checksums.ts';
import { packCli } from './cli.ts';
import { pushImage, writeImage } from './images.ts';
import { writeChart, writeManifests } from './manifests.ts';
import { readOptions, usage } from './options.ts';
import { writeSbom } from './sbom.ts';

/** Only the files of an earlier release are removed, so a mistyped `--output` loses nothing. */
async function emptyFolder(folder: string): Promise<void> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  const foreign = names.find((name) => name !== checksumFile && !/^tiphys-.*\.(tar|tgz|yaml|json)$/.test(name));
  if (foreign) throw new Error(`${folder} holds ${foreign}, which is no part of a release. Choose another --output.`);
  for (const name of names) await rm(join(folder, name));
  await mkdir(folder, { recursive: true });
}

try {
  const release = readOptions(process.argv.slice(2));
  if (!release) console.log(usage);
  else {
    await emptyFolder(release.folder);
    // First, since it builds every app.
    await step('Packing the CLI', () => packCli(release));
    await step('Writing the images', () => Promise.all(apps.map((app) => writeImage(release, app))));
    await step('Writing the chart and the manifests', () =>
      Promise.all([writeChart(release), writeManifests(release)]),
    );
    await writeSbom(release);
    await writeChecksums(release.folder);
    // Last, so that a release that cannot be built publishes nothing.
    for (const app of release.pushes ? apps : [])
      console.log(await step(`Pushing the ${app}`, () => pushImage(release, app)));
    console.error(`Tiphys ${release.version} is in ${release.folder}.`);
  }
} catch (error) {
  console.error(`tiphys: ${messageOf(error)}`);
  process.exitCode = 1;
}
