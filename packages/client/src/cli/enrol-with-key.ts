import { isKeyRefusal, previewKey, type KeyEnrolment } from '../connection/api.ts';
import { readRecord, writeRecord } from '../enrolment/record.ts';
import { enrollWithKey, prepareImage } from '../enrolment/with-key.ts';
import { ClientError, messageOf } from '../errors.ts';
import { say } from './options.ts';

export async function enrolNow(stateDir: string, enrolment: KeyEnrolment, name?: string): Promise<string> {
  try {
    return (await enrollWithKey(stateDir, { ...enrolment, name })).clientId;
  } catch (error) {
    if (!isKeyRefusal(error) || error.reason !== 'client_revoked') throw error;
    writeRecord(stateDir, { ...readRecord(stateDir), attempt: undefined });
    throw new ClientError(
      'An earlier try made a client for this machine, which an admin has since revoked, reissued or deleted. To enrol as a new one, run this again.',
    );
  }
}

/** A bad key would strand every copy, so it is checked. But an image may be built where the server is out of reach. */
export async function enrolImage(stateDir: string, enrolment: KeyEnrolment): Promise<void> {
  const verdict = await previewKey(enrolment).then(
    (expiresAt) => `The key works until ${expiresAt}.`,
    (error: unknown) => {
      if (isKeyRefusal(error)) throw error;
      return `The key could NOT be checked. ${messageOf(error)}`;
    },
  );
  await prepareImage(stateDir, enrolment);
  say(`Stored the enrolment key in ${stateDir}. Each copy of this machine enrols itself at its first start.`);
  say(verdict);
  say('Next: karma-rpa-client init, then karma-rpa-client install-service, and then seal the image.');
}
