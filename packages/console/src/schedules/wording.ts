import type { Data, Item } from '@karma-rpa/api';

export type Schedule = Data<'GET /schedules/{id}'>;
export type Tick = Item<'GET /schedules/{id}/ticks'>;

export const OVERLAPS: Record<Schedule['overlap'], string> = {
  skip: 'Skip the tick',
  allow: 'Make another job',
};

export const describePlace = ({ pool, clientName }: Schedule): string =>
  pool ? `pool ${pool}` : (clientName ?? 'a deleted client');
