import type { Builtin, Library } from '../functions/define.ts';
import { COLLECTIONS } from './collections.ts';
import { DATES } from './dates.ts';
import { ENCODINGS } from './encodings.ts';
import { NUMBERS } from './numbers.ts';
import { PATHS } from './paths.ts';
import { RANDOM } from './random.ts';
import { REGEXPS } from './regexps.ts';
import { SEMVER } from './semver.ts';
import { STRINGS } from './strings.ts';
import { VALUES } from './values.ts';

const FUNCTIONS: Library = {
  ...STRINGS,
  ...REGEXPS,
  ...NUMBERS,
  ...COLLECTIONS,
  ...VALUES,
  ...DATES,
  ...ENCODINGS,
  ...RANDOM,
  ...PATHS,
  ...SEMVER,
};

/** These fail on bad input already, so their `must…` forms are the same functions. */
const STRICT = new Set(
  `append push prepend first last rest initial reverse uniq without has compact slice chunk merge mergeOverwrite deepCopy
  toJson toPrettyJson toRawJson regexFind regexFindAll regexReplaceAll regexReplaceAllLiteral regexSplit`.split(/\s+/),
);

export const SPRIG = new Map<string, Builtin>();
for (const [name, builtin] of Object.entries(FUNCTIONS)) {
  SPRIG.set(`sprig.${name}`, builtin);
  if (STRICT.has(name)) SPRIG.set(`sprig.must${name.charAt(0).toUpperCase()}${name.slice(1)}`, builtin);
}

function refusing(names: string, reason: string): [string, string][] {
  return names.split(/\s+/).map((name) => [`sprig.${name}`, reason]);
}

/** Sprig's other functions, each with the reason why it is left out. */
export const REFUSED_SPRIG: ReadonlyMap<string, string> = new Map([
  ...refusing('env expandenv getHostByName', "it would read the controller's surroundings"),
  ...refusing(
    `bcrypt htpasswd derivePassword encryptAES decryptAES genPrivateKey buildCustomCert genCA genCAWithKey
    genSelfSignedCert genSelfSignedCertWithKey genSignedCert genSignedCertWithKey`,
    'keys and passwords would be stored in the workflow for all to read',
  ),
]);
