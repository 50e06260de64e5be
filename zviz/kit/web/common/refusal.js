// An edit is refused by throwing a RangeError, whose message is meant for the visitor.

/**
 * The message of a refusal. Any other error is a fault of ours, and is thrown on.
 * @param {unknown} error
 */
export function refusalIn(error) {
  if (error instanceof RangeError) return error.message;
  throw error;
}
