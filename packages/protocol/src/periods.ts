/** What the home page's figures can cover, in the viewer's time zone. */
export const PERIODS = ['last_night', 'today', '24h', '7d', '30d'] as const;
export type Period = (typeof PERIODS)[number];
export const DEFAULT_PERIOD: Period = '24h';

/** Last night runs from this hour of yesterday to that hour of today. */
export const NIGHT = { fromHour: 18, toHour: 8 };

export const MAX_PERIOD_DAYS = 92;

/** What one bar of a chart stands for. */
export const STEPS = ['quarter_hour', 'hour', 'day'] as const;
export type Step = (typeof STEPS)[number];

/** How many machines and errors the figures rank. */
export const RANKED = 10;
