import type { Heartbeat } from '@karma-rpa/rpc/registry';
import type { Redis } from 'ioredis';

export interface LatestHeartbeat {
  lastSeenAt: Date;
  healthJson?: string;
}

const KEEP_SECONDS = 7 * 86_400;

const keyOf = (gatewayId: string): string => `karma:registry:sightings:${gatewayId}`;

/**
 * The latest heartbeat of each open connection. It lives in Redis to spare Postgres a write per beat, and
 * a loss is mended by the next beat, so no failure here is reported.
 */
export class Heartbeats {
  constructor(private readonly redis: Redis) {}

  record(gatewayId: string, now: Date, heartbeats: Heartbeat[]): void {
    if (heartbeats.length === 0) return;
    const fields = new Map(
      heartbeats.map(({ connectionId, agoMs, healthJson }) => [
        connectionId,
        JSON.stringify({ at: now.getTime() - agoMs, healthJson }),
      ]),
    );
    const key = keyOf(gatewayId);
    this.redis
      .pipeline()
      .hset(key, fields)
      .expire(key, KEEP_SECONDS)
      .exec()
      .catch(() => undefined);
  }

  forget(gatewayId: string, connectionIds: string[]): void {
    this.redis.hdel(keyOf(gatewayId), ...connectionIds).catch(() => undefined);
  }

  async latest(gatewayId: string, connectionId: string): Promise<LatestHeartbeat | undefined> {
    const stored = await this.redis.hget(keyOf(gatewayId), connectionId).catch(() => null);
    if (!stored) return undefined;
    const { at, healthJson } = JSON.parse(stored) as { at: number; healthJson?: string };
    return { lastSeenAt: new Date(at), healthJson };
  }
}
