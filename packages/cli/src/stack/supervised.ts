import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { closeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '@karma-rpa/runtime/fault';
import { endOfLog, openLog } from './log-file.ts';

export interface Program {
  name: string;
  command: string;
  args: string[];
  options: Pick<SpawnOptions, 'env' | 'cwd' | 'uid' | 'gid'>;
  /** Passed as file descriptor 3. */
  inheritFd?: number;
  logFile: string;
  isReady(): Promise<boolean>;
}

const START_TIMEOUT_MS = 120_000;
const STOP_TIMEOUT_MS = 5000;

/** Stops the process when our end of a pipe closes, which happens even if we are killed outright. */
function startWatchdog(pid: number): ChildProcess {
  const script = 'read -r _; kill -CONT "$0"; kill -INT "$0"';
  return spawn('/bin/sh', ['-c', script, String(pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
}

/** A process that is started again whenever it exits, until it is stopped. */
export class Supervised extends EventEmitter<{ exit: [how: string]; restart: [] }> {
  private child?: ChildProcess;
  private exited: Promise<void> = Promise.resolve();
  private wanted = false;
  private quickExits = 0;
  private restartTimer?: NodeJS.Timeout;

  constructor(readonly program: Program) {
    super();
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Resolves once it is ready. If it exits first, rejects with the end of its log. */
  async start(): Promise<void> {
    this.wanted = true;
    clearTimeout(this.restartTimer);
    if (await this.becomesReady(this.child ?? this.spawn())) return;
    throw new SetupError(`${this.program.name} did not start. ${endOfLog(this.program.logFile)}`);
  }

  /** Sends a signal and leaves the supervision on. */
  signal(signal: NodeJS.Signals): void {
    this.child?.kill(signal);
  }

  /** Ends the supervision and the process. Every program here takes SIGINT as "stop now". */
  async stop(signal: NodeJS.Signals = 'SIGINT', timeoutMs = STOP_TIMEOUT_MS): Promise<void> {
    this.wanted = false;
    clearTimeout(this.restartTimer);
    const { child } = this;
    if (!child) return;
    child.kill(signal);
    child.kill('SIGCONT');
    const overdue = setTimeout(() => child.kill('SIGKILL'), timeoutMs);
    await this.exited;
    clearTimeout(overdue);
  }

  private spawn(): ChildProcess {
    const { command, args, options, inheritFd, logFile } = this.program;
    const log = openLog(logFile);
    // In a group of its own, so that Ctrl-C reaches only us, and we stop things in order.
    const child = spawn(command, args, {
      ...options,
      detached: true,
      stdio: ['ignore', log, log, inheritFd ?? 'ignore'],
    });
    closeSync(log);
    const watchdog = child.pid ? startWatchdog(child.pid) : undefined;
    const startedAt = performance.now();

    this.child = child;
    this.exited = new Promise((resolve) => {
      const onEnd = (how: string): void => {
        if (this.child !== child) return;
        watchdog?.kill('SIGKILL');
        this.child = undefined;
        this.quickExits = performance.now() - startedAt < 2000 ? this.quickExits + 1 : 0;
        if (this.wanted) this.scheduleRestart(how);
        resolve();
      };
      child.on('error', (error) => onEnd(error.message));
      child.on('exit', (code, signal) => onEnd(signal ?? `code ${code}`));
    });
    return child;
  }

  private scheduleRestart(how: string): void {
    this.emit('exit', how);
    const restart = async (): Promise<void> =>
      void ((await this.becomesReady(this.spawn())) && this.emit('restart'));
    this.restartTimer = setTimeout(() => void restart(), Math.min(100 * 2 ** this.quickExits, 2000));
  }

  private async becomesReady(child: ChildProcess): Promise<boolean> {
    const giveUpAt = performance.now() + START_TIMEOUT_MS;
    while (this.child === child && performance.now() < giveUpAt) {
      if (await this.program.isReady().catch(() => false)) return this.child === child;
      await sleep(50);
    }
    return false;
  }
}
