import { GoogleAuth } from 'google-auth-library';

export function googleToken(): Promise<string | null | undefined> {
  return new GoogleAuth({ scopes: 'https://www.googleapis.com/auth/cloud-platform' }).getAccessToken();
}
