// The top of a chart's axis: a round number, whose half is round too.

export function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return [1, 2, 3, 4, 6, 8, 10].map((digit) => digit * power).find((top) => top >= value)!;
}

export function roundUpCount(count: number): number {
  return 2 * Math.ceil(roundUp(Math.max(1, count)) / 2);
}

/** In the unit that the duration will be written in. */
export function roundUpSeconds(seconds: number): number {
  const unit = [86_400, 3600, 60].find((each) => seconds > each) ?? 1;
  return unit * roundUpCount(seconds / unit);
}
