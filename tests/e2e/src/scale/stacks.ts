export const THREE_GATEWAYS = { gateways: 3, env: { KARMA_DRAIN_DELAY_MS: '200' } };
