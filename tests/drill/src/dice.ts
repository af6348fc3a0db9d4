import seedrandom from 'seedrandom';

/** One seeded stream of choices. Each purpose has its own, so that timing in one cannot shift another. */
export class Dice {
  private readonly next: () => number;

  constructor(seed: number, purpose: string) {
    this.next = seedrandom(`${seed} ${purpose}`);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** A whole number from `min` up to, but without, `max`. */
  between(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length)]!;
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const ranked = items.map((item) => ({ item, rank: this.next() }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }
}
