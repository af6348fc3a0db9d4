export const CALLBACK_EVENTS = ['job.ended', 'job.late_result', 'batch.ended'] as const;
export type CallbackEventName = (typeof CALLBACK_EVENTS)[number];

/** For how long a rotated secret goes on signing. */
export const SECRET_OVERLAP_SECONDS = { byDefault: 24 * 3600, max: 7 * 24 * 3600 };
