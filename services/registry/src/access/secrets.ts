import { createHash, createHmac, randomBytes } from 'node:crypto';

const PREFIXES = {
  apiKey: 'karma_key_',
  registrationToken: 'karma_reg_',
  enrolmentKey: 'karma_enrol_',
  credential: 'karma_cred_',
  login: 'karma_login_',
  browser: 'karma_browser_',
  invitation: 'karma_invite_',
  signInLink: 'karma_link_',
  resetLink: 'karma_reset_',
};

/** 256 random bits cannot be guessed, so a fast hash without salt protects them. */
export function hashSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

export function newSecret(kind: keyof typeof PREFIXES): { secret: string; hash: string } {
  const secret = PREFIXES[kind] + randomBytes(32).toString('base64url');
  return { secret, hash: hashSecret(secret) };
}

/** The same for the same two secrets, so that a lost answer can be given again though we keep only a hash. */
export function deriveCredential(enrolmentKey: string, nonce: string): { secret: string; hash: string } {
  const secret = PREFIXES.credential + createHmac('sha256', enrolmentKey).update(nonce).digest('base64url');
  return { secret, hash: hashSecret(secret) };
}
