/** A failure that the user can act on. Its message names the cause and is shown as it is, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}
