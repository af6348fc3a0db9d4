import type { Schema } from '@karma-rpa/runtime/postgres';
import { Deliveries, Subscriptions } from './entities.ts';
import { CreateNotifier } from './migrations/1798675200000-create-notifier.ts';
import { RememberRecipients } from './migrations/1798848000000-remember-recipients.ts';
import { CreateOnce } from './migrations/1798848300000-create-once.ts';
import { KeepEpisodes } from './migrations/1798934400000-keep-episodes.ts';
import { KeepCallbacks } from './migrations/1799020840000-keep-callbacks.ts';

export const schema: Schema = {
  name: 'notifier',
  entities: [Subscriptions, Deliveries],
  migrations: [CreateNotifier, RememberRecipients, CreateOnce, KeepEpisodes, KeepCallbacks],
};
