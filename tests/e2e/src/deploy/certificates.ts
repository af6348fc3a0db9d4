import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from '@karma-rpa/testkit';
import { run } from './programs.ts';

/** A new authority, and a certificate from it for a name such as `DNS:example.test`. */
export async function issueCertificate(dir, label, altName) {
  const [caKeyFile, caFile, keyFile, certFile] = ['ca.key', 'ca.crt', 'key', 'crt'].map((ending) =>
    join(dir, `${label}.${ending}`),
  );
  const create = (...args) =>
    run(tool('openssl'), [
      ...'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2'.split(' '),
      ...args,
    ]);
  await create('-subj', `/CN=${label} authority`, '-keyout', caKeyFile, '-out', caFile);
  await create(
    ...['-subj', `/CN=${label}`, '-keyout', keyFile, '-out', certFile, '-CA', caFile, '-CAkey', caKeyFile],
    ...['-addext', `subjectAltName=${altName}`, '-addext', 'basicConstraints=CA:FALSE'],
  );
  const [ca, key, cert] = [caFile, keyFile, certFile].map((file) => readFileSync(file));
  return { ca, key, cert, caFile, keyFile, certFile };
}
