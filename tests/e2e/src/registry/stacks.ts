/** It logs all that it can, since a test searches its logs for secrets. */
export const REGISTRY_STACK = { gateways: 2, registries: 2, env: { KARMA_LOG_LEVEL: 'debug' } };
