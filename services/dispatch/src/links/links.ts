import type { Calls, Security } from '@karma-rpa/rpc';
import type { ClusterServiceService, Route } from '@karma-rpa/rpc/registry';
import { Link, type ReportHandler } from './link.ts';

const FORGET_AFTER_MS = 10_000;

/** A link to every gateway, also those that we have no offer for: any of them may hold a result. */
export class Links {
  /** Whether the registry has ever named the gateways. */
  hasDiscovered = false;
  private readonly links = new Map<string, { link: Link; wantedAt: number }>();

  constructor(
    private readonly registry: Calls<ClusterServiceService>,
    private readonly security: Security,
    private readonly onReport: ReportHandler,
  ) {}

  get all(): Link[] {
    return Array.from(this.links.values(), ({ link }) => link);
  }

  to({ gatewayId, gatewayAddress }: Pick<Route, 'gatewayId' | 'gatewayAddress'>): Link {
    let entry = this.links.get(gatewayId);
    if (!entry) {
      entry = { link: new Link(gatewayId, gatewayAddress, this.security, this.onReport), wantedAt: 0 };
      this.links.set(gatewayId, entry);
    }
    entry.wantedAt = performance.now();
    return entry.link;
  }

  find(gatewayId: string): Link | undefined {
    return this.links.get(gatewayId)?.link;
  }

  async discover(): Promise<void> {
    const { gateways } = await this.registry.listGateways({}, { timeoutMs: 2000 });
    for (const { id, grpcAddress } of gateways) this.to({ gatewayId: id, gatewayAddress: grpcAddress });
    this.hasDiscovered = true;
    for (const [id, { link, wantedAt }] of this.links) {
      // After an outage of Postgres every lease has lapsed, so a link that works is never dropped.
      if (link.isUp || performance.now() - wantedAt < FORGET_AFTER_MS) continue;
      link.close();
      this.links.delete(id);
    }
  }
}
