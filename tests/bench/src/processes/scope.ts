import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** What has been started, to be ended in reverse order. */
export class Scope {
  private readonly endings: (() => unknown)[] = [];
  private closing: Promise<void> = Promise.resolve();

  defer(end: () => unknown): void {
    this.endings.push(end);
  }

  /** Ends with this one, unless it is closed before. */
  child(): Scope {
    const scope = new Scope();
    this.defer(() => scope.close());
    return scope;
  }

  folder(): string {
    const folder = mkdtempSync(join(tmpdir(), 'karma-bench-'));
    this.defer(() => rmSync(folder, { recursive: true, force: true }));
    return folder;
  }

  close(): Promise<void> {
    this.closing = this.closing.then(async () => {
      for (let end = this.endings.pop(); end; end = this.endings.pop()) await end();
    });
    return this.closing;
  }
}
