import { isTimeZone } from './time-zones.ts';

test('a zone is named by its place, and not by an offset or by letters that stand for several', () => {
  const zones = ['Europe/Berlin', 'australia/lord_howe', 'UTC', 'GMT', 'CET', 'Etc/GMT+1'];
  const others = ['BST', 'est', 'IST', 'CST', 'CEST', '+01:00', 'Mars/Olympus', ''];
  expect([...zones, ...others].filter(isTimeZone)).toEqual(zones);
});
