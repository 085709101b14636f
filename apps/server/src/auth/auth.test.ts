import { expect, test } from 'vitest';
import { credentialOf } from './credentials.ts';
import { withCreator } from './identity.ts';

const cookie = 'theme=dark; authorization="Bearer c"';

test.each([
  ['the header first', { authorization: 'Bearer h', cookie }, true, 'Bearer h'],
  ['a quoted cookie', { cookie }, true, 'Bearer c'],
  ['an escaped cookie', { cookie: 'authorization=Bearer%20c' }, true, 'Bearer c'],
  ['no cookie that holds a line break', { cookie: 'authorization=Bearer%20c%0D%0AX:1' }, true, undefined],
  ['the cookie of a link from another site', { cookie, 'sec-fetch-site': 'cross-site' }, false, 'Bearer c'],
  ['no cookie of a form from another site', { cookie, 'sec-fetch-site': 'same-site' }, true, undefined],
])('the credential is %s', (_, headers, changesState, wanted) => {
  expect(credentialOf((name) => headers[name], changesState)?.reveal()).toBe(wanted);
});

const creator = 'workflows.argoproj.io/creator';

test.each([
  [{ subject: 'system:serviceaccount:a:b' }, { [creator]: 'system-serviceaccount-a-b' }],
  [{ subject: `x|${'y'.repeat(61)}é` }, { [creator]: 'y'.repeat(61) }],
  [
    { subject: 's', email: 'a+b@c.org' },
    { [creator]: 's', [`${creator}-email`]: 'a-b.at.c.org' },
  ],
])('%j replaces the creator that was claimed', (identity, wanted) => {
  const claimed = { team: 'a', [creator]: 'root', [`${creator}-preferred-username`]: 'root' };
  expect(withCreator(claimed, identity)).toEqual({ team: 'a', ...wanted });
});
