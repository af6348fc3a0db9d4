import { createHash, randomUUID } from 'node:crypto';

const CONTENT = Buffer.from('This file came with a job from karma-rpa check-client.\n');

/** The file that a job brings, for a client that declares the feature. */
export class BroughtFile {
  readonly offered = {
    fileId: randomUUID(),
    name: 'check-client.txt',
    bytes: CONTENT.length,
    sha256: createHash('sha256').update(CONTENT).digest('hex'),
  };
  wasFetched = false;

  constructor(private readonly isDamaged = false) {}

  read(offset: number): Buffer {
    this.wasFetched = true;
    return (this.isDamaged ? Buffer.from(CONTENT).reverse() : CONTENT).subarray(offset);
  }
}
