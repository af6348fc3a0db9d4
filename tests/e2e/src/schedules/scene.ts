import { eventually } from '@karma-rpa/testkit';

/** Its next tick is half a year away, and its last was half a year ago. So only `makeDue` makes it tick. */
const FAR_CRON = `0 0 1 ${((new Date().getUTCMonth() + 6) % 12) + 1} *`;

export const scheduleOf = ({ clientId }, more = {}) => ({
  ...{ name: 'Close', cron: FAR_CRON, timeZone: 'UTC', clientId, capability: 'echo' },
  ...more,
});

export const makeDue = (stack, ids, ago = '0 s') =>
  stack.sql(
    `UPDATE dispatch.schedules SET next_tick_at = date_trunc('ms', now()) - $2::interval WHERE id = ANY ($1) AND next_tick_at IS NOT NULL`,
    [[ids].flat(), ago],
  );

/** Waits until the schedule's ticks, the newest first, are these. */
export const ticksBecome = (api, id, expected) =>
  eventually(async () => {
    const { items } = await api.ok('GET', `/schedules/${id}/ticks`);
    expect(items).toMatchObject(expected);
    return items;
  });
