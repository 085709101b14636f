import { flag, list, struct, text, type Infer } from './schema/builder.ts';
import { keySelector } from './schema/kubernetes.ts';

/** The configuration key `sso`. docs/sign-on.md describes it. */
export const ssoSchema = struct(
  {
    issuerAlias: text,
    redirectUrl: text,
    scopes: list(text),
    sessionExpiry: text,
    rbac: struct({ enabled: flag }),
    customGroupClaimName: text,
    userInfoPath: text,
    filterGroupsRegex: list(text),
    insecureSkipVerify: flag,
    rootCA: text,
  },
  { issuer: text, clientId: keySelector, clientSecret: keySelector },
);

export interface SsoConfig extends Infer<typeof ssoSchema> {}
