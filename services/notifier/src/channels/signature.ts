import { randomBytes } from 'node:crypto';
import { Webhook } from 'standardwebhooks';

export const newSigningSecret = (): string => `whsec_${randomBytes(32).toString('base64')}`;

/** As Standard Webhooks lays down. A receiver that knows any one of the secrets can verify the body. */
export function signatureHeaders(id: string, body: string, secrets: string[]): Record<string, string> {
  const now = new Date();
  return {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': secrets.map((secret) => new Webhook(secret).sign(id, now, body)).join(' '),
  };
}
