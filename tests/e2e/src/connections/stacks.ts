export const SHORT_LEASES = { env: { KARMA_LEASE_RENEWAL_MS: '200', KARMA_GATEWAY_LEASE_MS: '5000' } };
export const TWO_REGISTRIES = { gateways: 2, registries: 2, env: { KARMA_HANDSHAKE_HOLD_MS: '2000' } };
