import { PATIENT } from '../jobs/scene.ts';

export const CONSOLE_API_STACK = {
  env: { ...PATIENT, KARMA_PRUNE_INTERVAL_MS: '200', KARMA_FIGURE_INTERVAL_MS: '200' },
};

export const BROWSER_STACK = {
  gateways: 2,
  notifiers: 1,
  env: { ...PATIENT, KARMA_ALLOWED_PRIVATE_RANGES: '127.0.0.1/32', KARMA_FILE_QUOTA_MIB: '1' },
};
