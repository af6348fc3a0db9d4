/** Interpolates between neighbours. NaN for no samples, which then meets no target. */
export function quantile(samples: number[], share: number): number {
  const sorted = Float64Array.from(samples).sort();
  const place = (sorted.length - 1) * share;
  const [below = NaN, above = NaN] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}

export function median(samples: number[]): number {
  return quantile(samples, 0.5);
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Leaves out the first quarter as warm-up, and gives the medians of the second and of the last. */
export function earlyAndLate(samples: number[]): { early: number; late: number } {
  const quarter = Math.floor(samples.length / 4);
  return {
    early: median(samples.slice(quarter, 2 * quarter)),
    late: median(samples.slice(samples.length - quarter)),
  };
}

/** Three significant digits, or all whole ones. JSON stores NaN as null. */
export function figure(value: number | null): string {
  if (value === null || !Number.isFinite(value)) return 'n/a';
  const digits = Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString('en-US', digits);
}
