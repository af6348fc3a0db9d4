import { ATTEMPTS } from './people.ts';

export const SIGN_IN_STACK = {
  gateways: 2,
  registries: 2,
  notifiers: 1,
  env: {
    NODE_OPTIONS: '--require ./tests/e2e/src/sign-in/cheap-scrypt.cjs',
    KARMA_LOG_LEVEL: 'debug',
    KARMA_SIGN_IN_ATTEMPTS: String(ATTEMPTS),
    KARMA_PRUNE_INTERVAL_MS: '500',
    KARMA_TRUSTED_PROXIES: 'loopback',
  },
};
