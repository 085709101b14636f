/** A fault of one step, such as a missing input or a bad pod patch. It ends that node in phase Error. */
export class StepError extends Error {
  override readonly name = 'StepError';
}
