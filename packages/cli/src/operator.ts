import { Peer, Security, type Calls } from '@karma-rpa/rpc';
import { AccessLinkServiceService } from '@karma-rpa/rpc/accounts';
import { ClusterServiceService } from '@karma-rpa/rpc/registry';
import type { OperatorConfig } from './config.ts';

export interface Operator {
  registry: Calls<ClusterServiceService>;
  links: Calls<AccessLinkServiceService>;
  /** A channel to another service. It is closed with the registry's. */
  dial(address: string): Peer;
}

/** Runs `work` with the cluster's own identity. */
export async function asOperator<T>(
  work: (operator: Operator) => Promise<T>,
  config: OperatorConfig,
): Promise<T> {
  const security = new Security('operator', config);
  const peers: Peer[] = [];
  const dial = (address: string): Peer => peers[peers.push(new Peer(address, security)) - 1]!;
  try {
    const peer = dial(config.registryAddress);
    return await work({
      registry: peer.calls(ClusterServiceService),
      links: peer.calls(AccessLinkServiceService),
      dial,
    });
  } finally {
    for (const peer of peers) peer.close();
  }
}
