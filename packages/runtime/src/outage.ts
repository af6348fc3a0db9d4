// Which errors of the drivers mean that a store is away or in trouble, so that the same call may work later.

/**
 * Postgres's classes for the connection, the login, a transaction that lost a race, scarce resources such as the disk,
 * an operator's or a timeout's intervention, and I/O. Then a standby, two more timeouts, a database that is being
 * restored, and a lock.
 */
const PASSING_SQLSTATE = /^(?:(?:08|28|40|53|57|58)...|25006|25P03|25P04|3D000|55P03)$/;
const PROTOCOL_VIOLATION = '08P01';

const NETWORK_CODE =
  /^(?:E(?:CONN\w+|PIPE|TIMEDOUT|NOTFOUND|AI_\w+|(?:HOST|NET)(?:UNREACH|DOWN)|ADDRNOTAVAIL|[MN]FILE|NOSPC)|ERR_(?:TLS|SSL)_\w+|\w*CERT\w*|UNABLE_TO_VERIFY_LEAF_SIGNATURE)$/;

const NAMES = ['AbortError', 'TimeoutError', 'MaxRetriesPerRequestError', 'QueryRunnerAlreadyReleasedError'];

/** pg and ioredis give these no code, and Redis starts a refusal with its kind. */
const MESSAGES = [
  /^(?:Connection terminated|timeout exceeded when trying to connect|timeout expired|Client .* is not queryable)/,
  /^(?:Connection is closed|Stream isn't writeable|Command timed out|Socket timeout|All sentinels are unreachable)/,
  /^(?:LOADING|READONLY|BUSY|MASTERDOWN|TRYAGAIN|NOREPLICAS|OOM|MISCONF|NOAUTH|WRONGPASS) /,
];

interface DriverError extends Partial<Error> {
  code?: unknown;
  syscall?: string;
  severity?: string;
  /** The function in Postgres that raised it. */
  routine?: string;
}

/** An error that is not known to pass is a fault of ours. */
export function isOutage(error: unknown): boolean {
  const { name = '', message = '', code, syscall, severity, routine, cause } = Object(error) as DriverError;
  if (severity && typeof code === 'string') {
    // From Postgres this is a statement with the wrong parameters. PgBouncer uses it for its own troubles.
    if (code === PROTOCOL_VIOLATION) return !routine;
    // A migration can outdate a prepared statement.
    return PASSING_SQLSTATE.test(code) || routine === 'RevalidateCachedQuery';
  }
  return (
    syscall === 'connect' ||
    NETWORK_CODE.test(String(code)) ||
    NAMES.includes(name) ||
    MESSAGES.some((known) => known.test(message)) ||
    (cause !== undefined && isOutage(cause))
  );
}
