import { Dice } from '../dice.ts';
import { LONGEST_FREEZE_MS } from '../durations.ts';
import type { FaultKind } from '../records.ts';

export type Part = 'gateway' | 'dispatch' | 'registry' | 'postgres' | 'redis' | 'network';

export interface PlannedFault {
  atMs: number;
  kind: FaultKind;
  part: Part;
  /** Which replica, or which machines: an index to be taken modulo their number. */
  choice: number;
  /** How long it stays frozen, dark or down. */
  durationMs: number;
}

const DUPLICATE_EVERY_MS = 5000;

/** Dealt whole before it is shuffled again, so that every kind of fault comes before any comes again. */
const DECK: [FaultKind, Part][] = [
  ...(['gateway', 'dispatch', 'registry'] as const).flatMap((part) =>
    (['kill', 'freeze', 'roll'] as const).map((kind): [FaultKind, Part] => [kind, part]),
  ),
  ['flush', 'redis'],
  ['kill', 'redis'],
  ['restart', 'postgres'],
  ['crash', 'postgres'],
  ['cut', 'network'],
  ['cut', 'network'],
  ['black-hole', 'network'],
  ['black-hole', 'network'],
];

/** Each fault has an equal share of the time, and starts anywhere in it. */
export function planFaults(seed: number, seconds: number, count: number): PlannedFault[] {
  const dice = new Dice(seed, 'faults');
  const shareMs = (seconds * 1000) / count;
  let hand: typeof DECK = [];
  return Array.from({ length: count }, (_, index) => {
    if (hand.length === 0) hand = dice.shuffle(DECK);
    const [kind, part] = hand.pop()!;
    const longestMs = kind === 'freeze' || kind === 'black-hole' ? LONGEST_FREEZE_MS : 1000;
    const atMs = index * shareMs + dice.between(0, shareMs);
    return { atMs, kind, part, choice: dice.between(0, 1e6), durationMs: dice.between(100, longestMs) };
  });
}

/** When each clone starts. */
export function planDuplicates(seed: number, seconds: number): number[] {
  const dice = new Dice(seed, 'duplicates');
  const count = Math.ceil((seconds * 1000) / DUPLICATE_EVERY_MS);
  return Array.from({ length: count }, () => dice.between(0, seconds * 1000));
}
