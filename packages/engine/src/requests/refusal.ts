/** A request that cannot be applied. Its message is the answer, in Argo's wording where Argo has one. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}
