/** A driver's pool, whose connections either all have TLS or all lack it. */
export interface Pool<Client> {
  connect: () => Promise<Client>;
  isConnected: () => boolean;
  end: () => Promise<void>;
}

/**
 * Connects in the preferred way, and in the other if the server refuses that. The drivers cannot do so by themselves.
 * The server is asked again whenever no connection of the other kind is left, as after its restart. Asking at every
 * call would cost a handshake, and MySQL blocks a host that breaks off too many.
 */
export function withFallback<Client>(
  preferred: Pool<Client>,
  other: Pool<Client> | undefined,
  isRefusal: (error: unknown) => boolean,
): Omit<Pool<Client>, 'isConnected'> {
  if (!other) return preferred;
  return {
    connect: () =>
      other.isConnected()
        ? other.connect()
        : preferred.connect().catch((error: unknown) => (isRefusal(error) ? other.connect() : Promise.reject(error))),
    async end() {
      await Promise.all([preferred.end(), other.end()]);
    },
  };
}
