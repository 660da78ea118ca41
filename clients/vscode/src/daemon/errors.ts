import { ERROR_CODES } from "../wire.generated";

/** No daemon answers. One may, later. */
export class Unreachable extends Error {}

/** No daemon runs on this machine, and one could be started. */
export class NoLocalDaemon extends Unreachable {}

/** Waiting will not help: a setting is wrong, or the daemon turns this client away. */
export class Refused extends Error {}

/** The daemon's answer to a call. */
export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

export function isRpcError(error: unknown, ...names: (keyof typeof ERROR_CODES)[]): error is RpcError {
  return error instanceof RpcError && names.some((name) => ERROR_CODES[name] === error.code);
}
