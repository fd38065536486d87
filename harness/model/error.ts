/** A known reason why a check could not be made. It is shown without a stack, and the exit status is 2. */
export class CannotCheck extends Error {
  override readonly name = 'CannotCheck';

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
