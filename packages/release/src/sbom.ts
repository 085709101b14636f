import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { apps, architectures, contentsOf } from '@tiphys/images';
import { bundleOf, debianField } from '@tiphys/scripts';
import type { Release } from './options.ts';

interface Component {
  type: 'application' | 'container' | 'library';
  'bom-ref': string;
  name: string;
  version: string;
  purl?: string;
  licenses?: { expression: string }[];
}

/** A CycloneDX list of what each image and the CLI hold. A scanner finds the Debian packages too, but no bundled library. */
export async function writeSbom({ folder, repository, version }: Release): Promise<void> {
  const own = (type: Component['type'], name: string, ref = name): Component => ({
    type,
    'bom-ref': ref,
    name,
    version,
    licenses: [{ expression: 'Apache-2.0' }],
  });
  const contents = new Map([[own('application', 'tiphys-cli'), await librariesOf('cli')]]);
  for (const app of apps) {
    for (const architecture of architectures) {
      const { debian, bundles } = await contentsOf(app, architecture);
      const libraries = await Promise.all(bundles.map(librariesOf));
      contents.set(own('container', `${repository}/${app}`, `${app}-${architecture}`), [
        ...debian.map(debianPackage),
        ...libraries.flat(),
      ]);
    }
  }

  const refsOf = (components: Iterable<Component>): string[] => [
    ...new Set(Array.from(components, (each) => each['bom-ref'])),
  ];
  const all = [...contents].flat(2);
  const sbom = {
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    version: 1,
    metadata: { component: own('application', 'tiphys') },
    components: [...new Map(all.map((component) => [component['bom-ref'], component])).values()],
    dependencies: [
      { ref: 'tiphys', dependsOn: refsOf(contents.keys()) },
      ...[...contents].map(([holder, held]) => ({ ref: holder['bom-ref'], dependsOn: refsOf(held) })),
    ],
  };
  await writeFile(join(folder, `tiphys-sbom-${version}.cdx.json`), `${JSON.stringify(sbom, undefined, 2)}\n`);
}

async function librariesOf(app: string): Promise<Component[]> {
  return (await bundleOf(app)).libraries.map(({ name, version, license }) => {
    const purl = `pkg:npm/${name.replace('@', '%40')}@${version}`;
    const licenses = license === 'NOASSERTION' ? undefined : [{ expression: license }];
    return { type: 'library', 'bom-ref': purl, name, version, purl, licenses };
  });
}

/** Its licences are in the image, in /usr/share/doc/NAME/copyright. */
function debianPackage(record: string): Component {
  const [name = '', version = '', architecture] = ['Package', 'Version', 'Architecture'].map((field) =>
    debianField(record, field),
  );
  const purl = `pkg:deb/debian/${encodeURIComponent(name)}@${encodeURIComponent(version)}?arch=${architecture}`;
  return { type: 'library', 'bom-ref': purl, name, version, purl };
}
