export type Protocol = 'grpc' | 'http/protobuf';

/**
 * How a signal is to be sent, by OpenTelemetry's variables. As in Argo, and unlike in its SDKs, there is no default
 * endpoint: without one nothing is loaded or sent.
 */
export function otlpProtocol(signal: 'TRACES' | 'METRICS', env: NodeJS.ProcessEnv): Protocol | undefined {
  const setting = (name: string): string | undefined =>
    env[`OTEL_EXPORTER_OTLP_${signal}_${name}`]?.trim() || env[`OTEL_EXPORTER_OTLP_${name}`]?.trim();
  const isOff = env.OTEL_SDK_DISABLED?.toLowerCase() === 'true' || env[`OTEL_${signal}_EXPORTER`] === 'none';
  const endpoint = setting('ENDPOINT');
  if (isOff || !endpoint) return undefined;

  const protocol = setting('PROTOCOL') || 'grpc';
  if (protocol !== 'grpc' && protocol !== 'http/protobuf') {
    throw new Error(`OTEL_EXPORTER_OTLP_PROTOCOL must be grpc or http/protobuf, but is "${protocol}".`);
  }
  // The exporters would fall back to localhost.
  if (!/^https?:\/\//.test(endpoint) || !URL.canParse(endpoint)) {
    throw new Error('OTEL_EXPORTER_OTLP_ENDPOINT must be a URL that begins with http:// or https://.');
  }
  return protocol;
}
