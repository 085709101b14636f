import { RateLimiterMemory } from 'rate-limiter-flexible';
import type { HeaderOf } from './auth/credentials.ts';
import { ApiError } from './errors.ts';

export interface Client {
  address: string;
  header: HeaderOf;
  /** Adds to the headers of the response. */
  tell?: (headers: Record<string, string | number>) => void;
}

export type RateLimit = (client: Client) => Promise<void>;

/** Allows each client so many calls a second, or for 0 any number. Behind a proxy, `addressHeader` tells clients apart. */
export function rateLimit(perSecond: number, addressHeader?: string): RateLimit {
  if (perSecond === 0) return async () => {};
  const limiter = new RateLimiterMemory({ points: perSecond, duration: 1 });
  return async ({ address, header, tell }) => {
    // A proxy appends the address that it saw. What comes before that is the client's own claim.
    const forwarded = addressHeader && header(addressHeader.toLowerCase())?.split(',').at(-1)?.trim();
    const { consumedPoints, remainingPoints, msBeforeNext } = await limiter.penalty(forwarded || address);
    tell?.({
      'X-RateLimit-Limit': perSecond,
      'X-RateLimit-Remaining': remainingPoints,
      'X-RateLimit-Reset': new Date(Date.now() + msBeforeNext).toUTCString(),
    });
    if (consumedPoints > perSecond) {
      throw new ApiError('ResourceExhausted', `The limit is ${perSecond} calls a second. Try again in a second.`);
    }
  };
}
