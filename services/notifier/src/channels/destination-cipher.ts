import { createHash } from 'node:crypto';
import type { Database } from '@karma-rpa/runtime/postgres';
import { compactDecrypt, CompactEncrypt } from 'jose';

/** Where alerts go. A Slack URL is itself a secret, and so is many a webhook's. */
export interface Destination {
  to?: string[];
  url?: string;
  signingSecret?: string;
  /** Earlier secrets, which sign too until a time in milliseconds. */
  retired?: { secret: string; until: number }[];
}

const SEALED_TABLES = ['notifier.subscriptions', 'notifier.callback_secrets'];

/** Encrypts with the first secret and decrypts with any, so that the secret can be rotated. */
export class DestinationCipher {
  private readonly keys: Buffer[];

  constructor(secrets: string[]) {
    this.keys = secrets.map((secret) => createHash('sha256').update(secret).digest());
  }

  encrypt(destination: Destination): Promise<string> {
    const message = new CompactEncrypt(Buffer.from(JSON.stringify(destination)));
    return message.setProtectedHeader({ alg: 'dir', enc: 'A256GCM' }).encrypt(this.keys[0]!);
  }

  async decrypt(encrypted: string): Promise<Destination> {
    const destination = await this.decryptWith(this.keys, encrypted);
    if (!destination) throw new Error('The destination was encrypted with another KARMA_ENCRYPTION_SECRET.');
    return destination;
  }

  /** Moves everything to the first secret, after which the others can be removed. */
  async reencrypt(db: Database): Promise<void> {
    if (this.keys.length === 1) return;
    for (const table of SEALED_TABLES) {
      const rows = await db.sql<{ id: string; sealed: string }>(
        `SELECT id, sealed_destination AS sealed FROM ${table}`,
      );
      for (const { id, sealed } of rows) {
        const outdated = await this.decryptWith(this.keys.slice(1), sealed);
        if (!outdated) continue;
        await db.sql(
          `UPDATE ${table} SET sealed_destination = $3 WHERE id = $1 AND sealed_destination = $2`,
          [id, sealed, await this.encrypt(outdated)],
        );
      }
    }
  }

  private async decryptWith(keys: Buffer[], encrypted: string): Promise<Destination | undefined> {
    for (const key of keys) {
      const decrypted = await compactDecrypt(encrypted, key).catch(() => undefined);
      if (decrypted) return JSON.parse(Buffer.from(decrypted.plaintext).toString()) as Destination;
    }
    return undefined;
  }
}
