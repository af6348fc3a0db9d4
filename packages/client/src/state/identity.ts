import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson } from '@karma-rpa/protocol';
import { ClientError, messageOf } from '../errors.ts';
import type { Identity } from '../identity.ts';
import { windowsPowerShell, type PowerShell } from '../powershell.ts';
import { decodeText } from '../text.ts';
import { checkStateFormat, prepareStateDir, replaceFile } from './folder.ts';

interface StoredIdentity extends Omit<Identity, 'ca'> {
  /** With `dpapi`, the credential is encrypted for this Windows user. Otherwise the file's mode guards it. */
  protection: 'dpapi' | 'file-mode';
}

export const identityFile = (dir: string): string => join(dir, 'identity.json');
export const caFile = (dir: string): string => join(dir, 'ca.pem');

/** Windows' own protection for one user's secrets. Both ways it is base64, which no code page can spoil. */
export function dpapi(
  action: 'Protect' | 'Unprotect',
  base64: string,
  powerShell: PowerShell = windowsPowerShell,
): Promise<string> {
  const script = [
    'Add-Type -AssemblyName System.Security',
    '$bytes = [Convert]::FromBase64String([Console]::In.ReadToEnd())',
    `[Convert]::ToBase64String([Security.Cryptography.ProtectedData]::${action}($bytes, $null, 'CurrentUser'))`,
  ];
  return powerShell(script.join('; '), base64);
}

async function protect(credential: string): Promise<Pick<StoredIdentity, 'credential' | 'protection'>> {
  if (process.platform !== 'win32') return { protection: 'file-mode', credential };
  return { protection: 'dpapi', credential: await dpapi('Protect', btoa(credential)) };
}

/** Fails as `saveIdentity` would, while the registration token is still unspent. */
export async function checkCanSave(dir: string): Promise<void> {
  prepareStateDir(dir);
  const file = join(dir, 'rehearsal');
  replaceFile(file, JSON.stringify(await protect('rehearsal')));
  rmSync(file);
}

/** Stores the identity where only this user can read it. */
export async function saveIdentity(
  dir: string,
  { url, clientId, allowHttp, credential, ca }: Identity,
): Promise<void> {
  prepareStateDir(dir);
  const stored: StoredIdentity = { url, clientId, allowHttp, ...(await protect(credential)) };
  replaceFile(identityFile(dir), `${JSON.stringify(stored, null, 2)}\n`);
  if (ca) replaceFile(caFile(dir), ca);
}

export function loadCa(dir: string): string | undefined {
  return existsSync(caFile(dir)) ? decodeText(readFileSync(caFile(dir))) : undefined;
}

/** Undefined if the file is missing or damaged. */
export function readStoredIdentity(dir: string): StoredIdentity | undefined {
  checkStateFormat(dir);
  if (!existsSync(identityFile(dir))) return undefined;
  const stored = Object(parseJson(decodeText(readFileSync(identityFile(dir))))) as StoredIdentity;
  return [stored.url, stored.clientId, stored.credential].every((each) => typeof each === 'string')
    ? stored
    : undefined;
}

/** The identity that `karma-rpa-client enroll` or `saveIdentity` stored. */
export async function loadIdentity(dir: string): Promise<Identity> {
  const stored = readStoredIdentity(dir);
  if (!stored) {
    const problem = existsSync(identityFile(dir))
      ? 'is damaged'
      : 'does not exist, so this user is not enrolled';
    throw new ClientError(
      `${identityFile(dir)} ${problem}. Ask a workspace admin to register or reissue the client, and run the "karma-rpa-client enroll" line that they get.`,
    );
  }
  const { protection, ...identity } = stored;
  if (protection === 'dpapi') {
    identity.credential = await dpapi('Unprotect', stored.credential).then(atob, (error: unknown) => {
      throw new ClientError(
        `Only the Windows user who enrolled can read the credential, and only on that machine. ${messageOf(error)}`,
      );
    });
  }
  return { ...identity, ca: loadCa(dir) };
}
