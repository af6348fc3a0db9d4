import type { Body } from '@karma-rpa/api';

export const NOTE = ['--note <text>', 'why; callers who are refused read it'] as const;

/** An empty note removes the one that is there. */
export const pausing = (note?: string): Body<'PATCH /pools/{label}'> => ({
  paused: true,
  pauseNote: note === '' ? null : note,
});
