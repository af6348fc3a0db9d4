import { setTimeout as sleep } from 'node:timers/promises';
import { isOpen } from '@karma-rpa/protocol';
import type { Dice } from '../dice.ts';
import { now, type Answer, type Call, type Order } from '../records.ts';
import type { Line, Request } from './lines.ts';

const WORTH_ANOTHER_TRY = [
  ...['concurrency_limit', 'resource_limit', 'client_offline', 'client_paused', 'no_matching_client'],
  ...['rejected', 'not_delivered'],
];
const MAX_REFUSALS = 3;

/** One caller. It keeps to one of its lines until that fails, and writes down every call. */
export class Workflow {
  constructor(
    private readonly lines: Line[],
    private turn: number,
    private readonly dice: Dice,
  ) {}

  call(order: Order, request: Request, turn = this.turn): Promise<Answer | undefined> {
    return this.write(order, turn, (line) => line.send(request));
  }

  /** Places the order, and soon thinks better of it. The cancel may go to another replica. */
  async placeAndCancel(order: Order, request: Request): Promise<void> {
    const jobId = (await this.call(order, { ...request, noWait: true }))?.jobId;
    if (!jobId) return;
    await sleep(this.dice.between(0, 200));
    await this.write(order, this.turn + this.dice.between(0, 2), (line) => line.cancel(jobId), {
      isCancel: true,
    });
  }

  /** Calls with the order's one key until the job has ended, or it has been refused a few times. */
  async insist(order: Order, request: Request, isTooLate: () => boolean): Promise<void> {
    const { dice } = this;
    // Two workers of one engine may pick up the same order.
    const twin = dice.chance(0.02) ? this.call(order, request, this.turn + 1) : undefined;
    for (let refusals = 0, pauseMs = 50; !isTooLate(); pauseMs = Math.min(2 * pauseMs, 500)) {
      const answer = await this.call(order, request);
      if (!answer) this.turn++;
      else if (WORTH_ANOTHER_TRY.includes(answer.reason)) {
        if (++refusals === MAX_REFUSALS) break;
      } else if (!isOpen(answer.status)) {
        // An engine that lost an answer asks again, and most of all where the job ended in doubt.
        if (dice.chance(answer.hasResult ? 0.02 : 0.5)) await this.call(order, request, this.turn + 1);
        break;
      }
      await sleep(dice.between(pauseMs / 2, pauseMs));
    }
    await twin;
    // Or every caller would end up on the replica that failed least recently.
    if (dice.chance(0.05)) this.turn++;
  }

  private async write(
    order: Order,
    turn: number,
    ask: (line: Line) => Promise<Answer>,
    kind?: Pick<Call, 'isCancel'>,
  ): Promise<Answer | undefined> {
    const line = this.lines[turn % this.lines.length]!;
    const sentAt = now();
    const outcome = await ask(line).then(
      (answer) => ({ answer }),
      (error: unknown) => ({ answer: undefined, error: String(error) }),
    );
    order.calls.push({ via: line.name, ...kind, sentAt, endedAt: now(), ...outcome });
    return outcome.answer;
  }
}
