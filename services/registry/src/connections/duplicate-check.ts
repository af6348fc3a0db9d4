import { RawJson, type ConnectRefusal } from '@karma-rpa/protocol';
import type { CloseOrder } from '@karma-rpa/rpc/registry';
import type { Logger } from '@karma-rpa/runtime';
import type { Database } from '@karma-rpa/runtime/postgres';
import type { ConnectClaims } from '../credentials/connect-tokens.ts';
import { revokeClient } from '../credentials/store.ts';
import { Clients } from '../db/entities.ts';
import type { Prober } from './prober.ts';
import type { RedisLock } from './redis-lock.ts';
import { readLock, takeOver, type Connection, type LockState } from './store.ts';

type Verdict = ({ fence: number } | { refusal: ConnectRefusal }) & { closeOrders?: CloseOrder[] };

/** The verdict, if it needs no probe. */
function plainVerdict(claims: ConnectClaims, lock: LockState | undefined): Verdict | undefined {
  if (!lock) return { refusal: 'invalid_token' };
  const { status, contender, holder } = lock;
  if (contender?.closeReason === 'duplicate_connection') return { refusal: 'duplicate_connection' };
  if (status !== 'active') return { refusal: status === 'revoked' ? 'client_revoked' : 'client_not_active' };
  // A used or expired token proves nothing about duplicates, so the holder is left alone.
  if (!contender || lock.credentialId !== claims.credentialId) return { refusal: 'invalid_token' };
  if (!contender.live) return { refusal: 'unavailable' };
  return holder?.id === contender.id ? { fence: lock.fence } : undefined;
}

function asEvidence({ address, fingerprintJson, openedAt }: Connection, role: string): object {
  return { role, address, openedAt, machineFingerprint: new RawJson(fingerprintJson ?? 'null') };
}

/** Decides a handshake that did not find the lock free. */
export class DuplicateCheck {
  constructor(
    private readonly db: Database,
    private readonly redisLock: RedisLock,
    private readonly prober: Prober,
  ) {}

  async decide(claims: ConnectClaims, connectionId: string, log: Logger): Promise<Verdict> {
    const read = (): Promise<LockState | undefined> => readLock(this.db.sql, claims.sub, connectionId);
    const probeUntilDecided = async (): Promise<Verdict> => {
      for (;;) {
        const lock = await read();
        const verdict = plainVerdict(claims, lock) ?? (await this.probe(claims, lock!, log));
        if (verdict) return verdict;
      }
    };
    return (
      plainVerdict(claims, await read()) ??
      this.redisLock.hold(claims.credentialId, connectionId, log, probeUntilDecided)
    );
  }

  /** Undefined if the lock changed hands meanwhile. */
  private async probe(claims: ConnectClaims, lock: LockState, log: Logger): Promise<Verdict | undefined> {
    const [holder, contender] = [lock.holder?.live ? lock.holder : undefined, lock.contender!];
    if (holder && (await this.prober.answers(holder))) {
      if (!(await this.prober.answers(contender))) return { refusal: 'unavailable' };
      // The holder's first answer may have been its last act before a restart. Only an answer on each side of
      // the contender's proves that both lived at once.
      if (await this.prober.answers(holder)) return this.revoke(claims, holder, contender, log);
    }
    if (!(await takeOver(this.db.sql, claims.sub, contender.id, lock))) return undefined;
    const closeOrders = holder ? [{ connectionId: holder.id, reason: 'superseded' }] : [];
    return { fence: lock.fence + 1, closeOrders };
  }

  /** Undefined if the credential has ended in another way meanwhile. */
  private async revoke(
    claims: ConnectClaims,
    holder: Connection,
    contender: Connection,
    log: Logger,
  ): Promise<Verdict | undefined> {
    const reason = 'duplicate_connection';
    const ended = await this.db.transaction(async (orm, sql) => {
      // The proof concerns this credential, not one that a reissue has put in its place.
      const client = await orm.findOne(Clients, {
        where: { id: claims.sub, credentialId: claims.credentialId, status: 'active' },
        lock: { mode: 'pessimistic_write' },
      });
      if (!client) return undefined;
      const actor = { workspaceId: client.workspaceId, type: 'system', name: 'registry' } as const;
      const connections = [asEvidence(holder, 'holder'), asEvidence(contender, 'contender')];
      return revokeClient({ orm, sql, actor }, client, { reason, connections });
    });
    if (!ended) return undefined;
    const addresses = [holder.address, contender.address];
    log.warn({ clientId: claims.sub, addresses }, 'revoked a credential with two live connections');
    return { refusal: reason, closeOrders: ended.map((connectionId) => ({ connectionId, reason })) };
  }
}
