import { jsonMember, jsonMembers, parseJsonString, type OfferAck } from '@karma-rpa/protocol';
import { endProcessTree } from '../processes/process-tree.ts';
import { messageOf } from '../errors.ts';
import { Journal } from '../state/journal.ts';
import { Availability } from './availability.ts';
import { LogsAndFiles } from './logs-and-files.ts';
import { JobCancelled, type Capability } from './capability.ts';
import type { Catalog } from './catalog.ts';
import { execute } from './execute.ts';
import { resultText, type Result } from './result.ts';

export interface JobsHost {
  onStarted(jobId: string, capability: string): void;
  onResult(result: Result): void;
  onLogged(jobId: string): void;
  onAcknowledged(): void;
  onAvailabilityChange(): void;
  warn(message: string): void;
}

/** Every job from its acceptance to the ack of its result. It outlives connections. */
export class Jobs {
  readonly availability: Availability;
  readonly logsAndFiles: LogsAndFiles;
  readonly running = new Map<string, { controller: AbortController; done: Promise<void> }>();
  /** Results as they are sent. */
  readonly unacked = new Map<string, string>();
  /** Of those, the results that the journal could not take. */
  readonly unsaved = new Set<string>();
  /** The capabilities whose obstacle has failed a job already. */
  private readonly obstructed = new Set<string>();
  private journal = new Journal();

  constructor(
    public catalog: Catalog,
    private readonly host: JobsHost,
  ) {
    this.logsAndFiles = new LogsAndFiles(host);
    this.availability = new Availability(host, () => this.journal.check());
  }

  ids(): string[] {
    return [...this.running.keys(), ...this.unacked.keys()];
  }

  /** Takes over from an earlier process. A job that it left unfinished is not listed, which ends it on the server. */
  async recover(journal: Journal, stop: AbortSignal): Promise<void> {
    this.journal = journal;
    const warn = (message: string): void => this.host.warn(message);
    for (const { jobId, result, trace } of journal.openJobs(warn)) {
      if (result !== undefined) {
        this.unacked.set(jobId, result);
        continue;
      }
      warn(`Job ${jobId} was cut short when the client last stopped. It will not be run again.`);
      await endProcessTree(jobId, trace, warn, stop);
      if (!stop.aborted) this.note(jobId, () => journal.close(jobId));
    }
    this.availability.check();
  }

  offer(text: string, ack: (answer: OfferAck) => void): void {
    const offer = jsonMembers(text, ['jobId', 'capabilityName', 'input', 'revision']);
    const jobId = parseJsonString(offer?.jobId);
    if (!jobId) return ack({ accepted: false, error: 'The offer has no jobId.' });
    // A rejection would promise that the job never ran.
    if (this.journal.has(jobId)) return ack({ accepted: true });
    const { availability } = this;
    if (availability.refusal) return ack({ accepted: false, error: availability.refusal });
    const name = parseJsonString(offer?.capabilityName) ?? '';
    const capability = this.catalog.get(name);
    if (!capability) return ack({ accepted: false, error: `Unknown capability: ${name}` });
    // The offer has crossed a new manifest, and the approval that let it through may not cover that.
    const revision = parseJsonString(offer?.revision);
    if (revision !== undefined && revision !== capability.revision)
      return ack({ accepted: false, error: `The capability ${name} has just changed.` });
    // One job fails, which brings it to somebody's notice. The rest of a queue waits for the repair.
    const obstacle = capability.findObstacle?.();
    if (obstacle && this.obstructed.has(name)) return ack({ accepted: false, error: obstacle });

    try {
      this.journal.accept(jobId);
    } catch (error) {
      availability.suspend(error);
      return ack({ accepted: false, error: availability.refusal });
    }
    if (obstacle) this.obstructed.add(name);
    else this.obstructed.delete(name);
    ack({ accepted: true });
    const controller = new AbortController();
    this.running.set(jobId, {
      controller,
      done: this.run(jobId, capability, offer?.input ?? 'null', controller),
    });
    this.host.onStarted(jobId, name);
  }

  acknowledge(jobId: string): void {
    this.unacked.delete(jobId);
    this.unsaved.delete(jobId);
    this.note(jobId, () => this.journal.close(jobId));
    this.logsAndFiles.forget(jobId);
    this.host.onAcknowledged();
  }

  /** The job's result is the confirmation, so it leaves only once the work has stopped. */
  cancel(text: string): void {
    const jobId = parseJsonString(jsonMember(text, 'jobId')) ?? '';
    this.running.get(jobId)?.controller.abort(new JobCancelled());
  }

  abortAll(why: string): void {
    for (const { controller } of this.running.values()) controller.abort(new Error(why));
  }

  async whenNoneRuns(): Promise<void> {
    await Promise.all([...this.running.values()].map(({ done }) => done));
  }

  private async run(
    jobId: string,
    capability: Capability,
    inputJson: string,
    controller: AbortController,
  ): Promise<void> {
    // The ack leaves first, even if the handler blocks.
    await new Promise(setImmediate);
    const result = await execute(
      capability,
      {
        jobId,
        inputJson,
        ...this.logsAndFiles.reportingFor(jobId, () => this.running.has(jobId)),
        trace: (trace) => this.note(jobId, () => this.journal.trace(jobId, trace)),
        warn: (message) => this.host.warn(message),
      },
      controller,
    );
    const text = resultText(result);
    if (!this.note(jobId, () => this.journal.finish(jobId, text))) this.unsaved.add(jobId);
    // Before the result frees the slot for the next job.
    if (result.started === false || this.unsaved.has(jobId)) this.availability.check();
    this.running.delete(jobId);
    this.unacked.set(jobId, text);
    // Listing syncs the files to the disk, which must not wait for a connection.
    void this.logsAndFiles.files.get(jobId)?.waiting();
    this.host.onResult(result);
  }

  /** Once a job has started, a full disk must not keep its result from the server. */
  private note(jobId: string, write: () => void): boolean {
    try {
      write();
      return true;
    } catch (error) {
      this.host.warn(`Could not update the journal for job ${jobId}: ${messageOf(error)}`);
      return false;
    }
  }
}
