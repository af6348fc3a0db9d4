import { PATIENT } from '../jobs/scene.ts';

export const REPORTS_STACK = { dispatchers: 2, env: { ...PATIENT, KARMA_PRUNE_INTERVAL_MS: '300' } };
