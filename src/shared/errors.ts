/** A failure that the user can act on. Its message names the cause and is shown as it is, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** An error in the form in which it is shown, and crosses between processes. */
export interface Failure {
  /** `input`: the user can act on it. `fault`: a defect or a crash of the product. */
  kind: 'input' | 'cancelled' | 'fault';
  message: string;
}
