/** Runs this command again on a Node that has the networking it needs, which polyfills cannot give. */
export async function goOnWithCurrentNode(what: string): Promise<never> {
  const scripts = await import('@tiphys/scripts');
  const node = await scripts.program('node').catch((cause: Error) => {
    throw new Error(`${what} needs Node 24.4 or later, and this is ${process.version}. ${cause.message}`, { cause });
  });
  process.exit(await scripts.attach(node, process.argv.slice(1)));
}
