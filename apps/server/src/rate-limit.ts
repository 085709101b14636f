import { RateLimiterMemory } from 'rate-limiter-flexible';
import type { HeaderOf } from './auth/credentials.ts';
import { ApiError } from './errors.ts';

export type RateLimit = (address: string, header: HeaderOf) => Promise<void>;

/** Allows each client so many calls a second, or for 0 any number. Behind a proxy, `addressHeader` tells clients apart. */
export function rateLimit(perSecond: number, addressHeader?: string): RateLimit {
  if (perSecond === 0) return async () => {};
  const limiter = new RateLimiterMemory({ points: perSecond, duration: 1 });
  return async (address, header) => {
    // A proxy appends the address that it saw. What comes before that is the client's own claim.
    const forwarded = addressHeader && header(addressHeader.toLowerCase())?.split(',').at(-1)?.trim();
    const { consumedPoints } = await limiter.penalty(forwarded || address);
    if (consumedPoints > perSecond) {
      throw new ApiError('ResourceExhausted', `The limit is ${perSecond} calls a second. Try again in a second.`);
    }
  };
}
