import { LIMITS } from '@karma-rpa/protocol';
import type { TestWorkspace } from '@karma-rpa/testkit';
import { enroll } from 'karma-rpa-client';
import type { Balancer } from '../network/balancer.ts';
import { Door } from '../network/door.ts';
import { now, type CopyRecord, type MachineRecord, type Records } from '../records.ts';
import { startOurProgram } from './our-program.ts';
import { SpecProgram } from './spec-program.ts';

const KINDS = ['ours', 'spec-callback', 'ours', 'spec-by-hand'] as const;
/** Its length shares no factor with the other cycles, so every kind of machine meets every cap. */
const CAPS = [1, 2, 1, 4, 8];
const SMALL_QUOTA = { everyNth: 33, jobs: 10 };
/** Enough for each pool to hold every kind of machine. */
const POOL_SIZE = 8;
const ENROLLED_AT_ONCE = 25;

export interface Member {
  record: MachineRecord;
  door: Door;
  credential: string;
  pollingFirst: boolean;
}

/** The machines. */
export class Fleet {
  readonly members: Member[] = [];
  private readonly stops: (() => unknown)[] = [];

  constructor(
    private readonly balancer: Balancer,
    private readonly records: Records,
  ) {}

  async enlist(workspace: TestWorkspace, honest: number, toBeCloned: number): Promise<void> {
    let next = 0;
    const enlistRest = async (): Promise<void> => {
      for (let index; (index = next++) < honest + toBeCloned;) {
        const pool = index < honest ? `pool-${Math.floor(index / POOL_SIZE)}` : undefined;
        this.members[index] = await this.enrol(workspace, index, pool);
      }
    };
    await Promise.all(Array.from({ length: ENROLLED_AT_ONCE }, enlistRest));
    for (const member of this.members) {
      this.records.machines.push(member.record);
      this.startCopy(member, member.door);
    }
  }

  /** Starts a second program with the same credential and fingerprint, like a cloned VM. */
  async clone(member: Member): Promise<void> {
    this.startCopy(member, await this.openDoor());
  }

  async close(): Promise<void> {
    await Promise.all(this.stops.toReversed().map(async (stop) => await stop()));
  }

  private async openDoor(): Promise<Door> {
    const door = await Door.open(this.balancer);
    this.stops.push(() => door.close());
    return door;
  }

  private async enrol(workspace: TestWorkspace, index: number, pool?: string): Promise<Member> {
    const rationed = this.records.scenario === 'faults' && (index + 1) % SMALL_QUOTA.everyNth === 0;
    const limits = {
      maxConcurrentJobs: CAPS[index % CAPS.length]!,
      maxJobsPerHour: rationed ? SMALL_QUOTA.jobs : LIMITS.jobsPerHour,
    };
    const { id: clientId, registrationToken } = await workspace.register(`Machine ${index}`);
    await workspace.api().ok('PATCH', `/clients/${clientId}`, { ...limits, labels: pool ? [pool] : [] });
    const door = await this.openDoor();
    const { credential } = await enroll({ url: door.url, clientId, registrationToken });
    const record = { clientId, kind: KINDS[index % KINDS.length]!, ...limits, pool, copies: [] };
    return { record, door, credential, pollingFirst: index % (2 * KINDS.length) < KINDS.length };
  }

  private startCopy({ record, credential, pollingFirst }: Member, door: Door): void {
    const { clientId, kind } = record;
    const { runs } = this.records;
    const copy: CopyRecord = { startedAt: now(), online: false };
    record.copies.push(copy);
    if (kind === 'ours') {
      this.stops.push(startOurProgram({ url: door.url, clientId, credential }, copy, runs));
    } else {
      const style = { byHand: kind === 'spec-by-hand', pollingFirst };
      const program = new SpecProgram({ clientId, credential }, door, style, copy, runs);
      this.stops.push(() => program.stop());
    }
  }
}
