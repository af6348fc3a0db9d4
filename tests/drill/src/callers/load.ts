import { setTimeout as sleep } from 'node:timers/promises';
import { Dice } from '../dice.ts';
import { CALM_LIMIT_MS } from '../durations.ts';
import { CAPABILITY } from '../machines/work.ts';
import { now, type MachineRecord, type Order, type Records } from '../records.ts';
import type { Line } from './lines.ts';
import { pickDurationMs, pickOrder } from './mix.ts';
import { Workflow } from './workflow.ts';

const REST_EVERY_NTH_CALLER = 20;
/** The seats are fought over in bursts, whatever the load, so that the queue both fills and runs empty. */
const RUSH = { everyMs: 4000, forMs: 1000, orders: 8 };
const PATIENT = { capability: CAPABILITY, maxWaitSeconds: 60, timeoutMs: 90_000 };

/** The callers. Each places one order after another until the load is stopped. */
export class Load {
  private readonly openOrders = new Map<MachineRecord, number>();
  /** Revoked, or out of quota. */
  private readonly spent = new Set<MachineRecord>();
  private rushing = 0;
  private latest?: MachineRecord;
  private working: Promise<void>[] = [];
  private stoppedAt = Infinity;

  constructor(
    private readonly lines: { grpc: Line[]; rest: Line },
    private readonly records: Records,
    private readonly seed: number,
  ) {}

  start(callers: number): void {
    this.working = Array.from({ length: callers }, async (_, index) => {
      const dice = new Dice(this.seed, `caller ${index}`);
      const lines = index % REST_EVERY_NTH_CALLER === 1 ? [this.lines.rest] : this.lines.grpc;
      const workflow = new Workflow(lines, index, dice);
      while (now() < this.stoppedAt) {
        const machine = this.pickMachine(dice);
        if (!machine) {
          await sleep(50);
          continue;
        }
        this.latest = machine;
        this.countOpen(machine, 1);
        if (this.records.scenario === 'rolling') await this.orderOnce(machine, workflow, dice);
        else await this.orderAndRetry(machine, workflow, dice);
        this.countOpen(machine, -1);
      }
    });
  }

  /** Resolves when the orders in hand are done. */
  async stop(): Promise<void> {
    this.stoppedAt = now();
    await Promise.all(this.working);
  }

  async placeClosingOrders(machines: MachineRecord[]): Promise<void> {
    const dice = new Dice(this.seed, 'closing');
    await Promise.all(
      machines.map(({ clientId }, index) => {
        const order = this.newOrder(clientId, true);
        const request = { clientId, task: { key: order.key, durationMs: 0 }, ...PATIENT };
        return new Workflow(this.lines.grpc, index, dice).insist(order, request, this.lateAfter(now()));
      }),
    );
  }

  private lateAfter(start?: number): () => boolean {
    return () => now() > (start ?? this.stoppedAt) + CALM_LIMIT_MS;
  }

  private newOrder(clientId?: string, closing = false): Order {
    const order = { key: `order-${this.records.orders.length}`, clientId, closing, calls: [] };
    this.records.orders.push(order);
    return order;
  }

  private countOpen(machine: MachineRecord, change: number): void {
    this.openOrders.set(machine, (this.openOrders.get(machine) ?? 0) + change);
  }

  /** A refusal costs about as much as a job, so most orders go where there is room. In a rolling restart, all do. */
  private pickMachine(dice: Dice): MachineRecord | undefined {
    const { machines, scenario } = this.records;
    // Crowding the machine of the latest order makes caps bind, however light the load is.
    if (scenario === 'faults' && dice.chance(0.1))
      return dice.chance(0.6) ? this.latest : dice.pick(machines);
    return Array.from({ length: 6 }, () => dice.pick(machines)).find(
      (machine) =>
        !this.spent.has(machine) && (this.openOrders.get(machine) ?? 0) < machine.maxConcurrentJobs,
    );
  }

  private async orderAndRetry(machine: MachineRecord, workflow: Workflow, dice: Dice): Promise<void> {
    const order = this.newOrder();
    const rush = now() % RUSH.everyMs < RUSH.forMs && this.rushing < RUSH.orders;
    if (rush) this.rushing++;
    const { request, regretted } = pickOrder(dice, machine, order.key, rush);
    const { clientId, pool, queueSeconds } = request;
    Object.assign(order, { clientId, pool, queueSeconds });
    if (regretted) await workflow.placeAndCancel(order, request);
    await workflow.insist(order, request, this.lateAfter());
    if (rush) this.rushing--;
    const reason = order.calls.at(-1)?.answer?.reason;
    if (clientId && (reason === 'client_revoked' || reason === 'rate_limit')) this.spent.add(machine);
  }

  /** No retry hides a failure. */
  private async orderOnce({ clientId }: MachineRecord, workflow: Workflow, dice: Dice): Promise<void> {
    const order = this.newOrder(clientId);
    const task = { key: order.key, durationMs: pickDurationMs(dice) };
    await workflow.call(order, { clientId, task, ...PATIENT });
  }
}
