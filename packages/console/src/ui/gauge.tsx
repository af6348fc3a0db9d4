import type { ReactNode } from 'react';
import type { Tone } from './states.tsx';

/** It only repeats a figure beside it, so screen readers skip it. */
export function Bar({ share, tone }: { share: number; tone: Tone }): ReactNode {
  return (
    <span className={`bar ${tone}`} aria-hidden>
      <span style={{ width: `${Math.min(1, Math.max(0, share)) * 100}%` }} />
    </span>
  );
}

interface GaugeProps {
  label: string;
  value: number;
  max: number;
  children: ReactNode;
}

export function Gauge({ label, value, max, children }: GaugeProps): ReactNode {
  return (
    <div className="gauge">
      <span className="hint">{label}</span>
      <span>{children}</span>
      <Bar share={value / max} tone={value > 0.85 * max ? 'warn' : 'good'} />
    </div>
  );
}
