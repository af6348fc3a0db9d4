import type { CallbackSecret } from '@karma-rpa/rpc/notifier';
import type { Database, Sql } from '@karma-rpa/runtime/postgres';
import type { Destination, DestinationCipher } from '../channels/destination-cipher.ts';
import { newSigningSecret } from '../channels/signature.ts';

/** The oldest stay, since receivers have those: a rotation that is repeated after a lost answer must not end them. */
const MAX_RETIRED = 4;

const stillSigning = ({ retired = [] }: Destination): NonNullable<Destination['retired']> =>
  retired.filter(({ until }) => until > Date.now());

function view(secrets: Destination): CallbackSecret {
  const ends = stillSigning(secrets).map(({ until }) => until);
  return {
    signingSecret: secrets.signingSecret!,
    overlapUntil: ends.length > 0 ? new Date(Math.max(...ends)) : undefined,
  };
}

/** A workspace has one secret for all its callbacks, made when it is first needed. */
export class CallbackSecrets {
  constructor(
    private readonly db: Database,
    private readonly cipher: DestinationCipher,
  ) {}

  async reveal(workspaceId: string): Promise<CallbackSecret> {
    return view(await this.read(this.db.sql, workspaceId));
  }

  async signingNow(workspaceId: string): Promise<string[]> {
    const secrets = await this.read(this.db.sql, workspaceId);
    return [secrets.signingSecret!, ...stillSigning(secrets).map(({ secret }) => secret)];
  }

  /** No earlier secret signs for longer than `overlapSeconds` from now. */
  rotate(workspaceId: string, overlapSeconds: number): Promise<CallbackSecret> {
    return this.db.transaction(async (_orm, sql) => {
      // A secret that can no longer be decrypted signs nothing, and rotating is the way out.
      const before = await this.cipher
        .decrypt(await this.readSealed(sql, workspaceId, 'FOR UPDATE'))
        .catch(() => undefined);
      const end = Date.now() + overlapSeconds * 1000;
      const earlier =
        before && overlapSeconds > 0
          ? [...stillSigning(before), { secret: before.signingSecret!, until: end }]
          : [];
      const retired = earlier
        .slice(0, MAX_RETIRED)
        .map(({ secret, until }) => ({ secret, until: Math.min(until, end) }));
      const after = { signingSecret: newSigningSecret(), retired };
      await sql('UPDATE notifier.callback_secrets SET sealed_destination = $2 WHERE id = $1', [
        workspaceId,
        await this.cipher.encrypt(after),
      ]);
      return view(after);
    });
  }

  private async read(sql: Sql, workspaceId: string): Promise<Destination> {
    return this.cipher.decrypt(await this.readSealed(sql, workspaceId));
  }

  private async readSealed(sql: Sql, workspaceId: string, lock = ''): Promise<string> {
    const [row] = await sql<{ sealed: string }>(
      `SELECT sealed_destination AS sealed FROM notifier.callback_secrets WHERE id = $1 ${lock}`,
      [workspaceId],
    );
    if (row) return row.sealed;
    await sql('INSERT INTO notifier.callback_secrets VALUES ($1, $2) ON CONFLICT DO NOTHING', [
      workspaceId,
      await this.cipher.encrypt({ signingSecret: newSigningSecret() }),
    ]);
    return this.readSealed(sql, workspaceId, lock);
  }
}
