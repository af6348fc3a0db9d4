import { createPrivateKey, X509Certificate } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { createSecureContext, type SecureContext } from 'node:tls';
import type { experimental } from '@grpc/grpc-js';
import { SetupError } from '@karma-rpa/runtime';
import { certificateUpdate, type CertificateUpdate } from './grpc-internals.ts';

interface Paths {
  tlsCertFile?: string;
  tlsKeyFile?: string;
  tlsCaFile?: string;
}

interface Pems {
  cert?: string;
  key?: string;
  ca?: string;
}

/** Parsed here, because TLS takes a file with no certificate in it silently, and then trusts nobody. */
function readPem(variable: string, path: string | undefined, isKey = false): string | undefined {
  if (!path) return undefined;
  try {
    const pem = readFileSync(path, 'utf8');
    if (isKey) createPrivateKey(pem);
    else new X509Certificate(pem);
    return pem;
  } catch (error) {
    const what = isKey ? 'an unencrypted private key' : 'a certificate';
    throw new SetupError(`${variable}: expected a PEM file with ${what} (${(error as Error).message})`);
  }
}

function readPems(paths: Paths): Pems {
  const cert = readPem('KARMA_TLS_CERT_FILE', paths.tlsCertFile);
  const key = readPem('KARMA_TLS_KEY_FILE', paths.tlsKeyFile, true);
  if (cert && key && !new X509Certificate(cert).checkPrivateKey(createPrivateKey(key))) {
    throw new SetupError(
      'KARMA_TLS_KEY_FILE is not the key of the first certificate in KARMA_TLS_CERT_FILE.',
    );
  }
  return { cert, key, ca: readPem('KARMA_TLS_CA_FILE', paths.tlsCaFile) };
}

type Listener = (update: CertificateUpdate) => void;

/**
 * The TLS files as they were last read whole. grpc-js has a watcher of its own, but that one refuses all connections
 * while a file is missing or half written, or after a read that met the old certificate and the new key.
 */
export class Certificates
  extends EventEmitter<{ change: Parameters<Listener> }>
  implements experimental.CertificateProvider
{
  pems: Pems;
  context: SecureContext;

  constructor(private readonly paths: Paths) {
    super();
    this.pems = readPems(paths);
    this.context = createSecureContext(this.pems);
  }

  /** Throws, and keeps what it has, if the files cannot be used. Open connections are never touched. */
  readAgain(): void {
    const pems = readPems(this.paths);
    if (pems.cert === this.pems.cert && pems.ca === this.pems.ca) return;
    this.context = createSecureContext(pems);
    this.pems = pems;
    this.emit('change', certificateUpdate(this.pems));
  }

  addCaCertificateListener = (listener: Listener): void => {
    this.on('change', listener);
    // Not at once: grpc-js is ready for the first update only after this has returned.
    process.nextTick(() => listener(certificateUpdate(this.pems)));
  };
  removeCaCertificateListener = (listener: Listener): void => void this.off('change', listener);
  addIdentityCertificateListener = this.addCaCertificateListener;
  removeIdentityCertificateListener = this.removeCaCertificateListener;
}
