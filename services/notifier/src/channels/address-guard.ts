import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';
import { DeliveryFailure } from './failure.ts';

/** Public addresses pass, and others only inside a range that the operator has allowed. */
export function isAllowed(address: string, allowedRanges: string[]): boolean {
  // This turns an IPv4 address in IPv6 clothing back into what it is.
  const parsed = ipaddr.process(address);
  const isPublic =
    parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3')));
  return (
    isPublic ||
    allowedRanges
      .map((range) => ipaddr.parseCIDR(range))
      .some((range) => range[0].kind() === parsed.kind() && parsed.match(range))
  );
}

const lookups = new Map<string, Promise<LookupAddress[]>>();

/** Lookups share a few threads. Many of one name whose server is silent must not take them all. */
function lookUpOnce(hostname: string): Promise<LookupAddress[]> {
  if (!lookups.has(hostname))
    lookups.set(
      hostname,
      lookup(hostname, { all: true }).finally(() => lookups.delete(hostname)),
    );
  return lookups.get(hostname)!;
}

/** The addresses that may be called for a URL. Connect to these, since a second lookup could answer otherwise. */
export async function resolveAllowed(url: URL, allowedRanges: string[]): Promise<LookupAddress[]> {
  const found = await lookUpOnce(url.hostname.replace(/^\[|\]$/g, ''));
  const allowed = found.filter(({ address }) => isAllowed(address, allowedRanges));
  if (allowed.length > 0) return allowed;
  throw new DeliveryFailure(
    `${url.hostname} is a private, loopback or link-local address. ` +
      'The operator can allow it with KARMA_ALLOWED_PRIVATE_RANGES.',
    { permanent: true },
  );
}
