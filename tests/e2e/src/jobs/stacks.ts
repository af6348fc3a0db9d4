import { PATIENT } from './scene.ts';

export const ONE_OF_EACH = { env: { ...PATIENT, KARMA_PRUNE_INTERVAL_MS: '100' } };
export const TWO_OF_EACH = { gateways: 2, dispatchers: 2, registries: 2, env: PATIENT };
