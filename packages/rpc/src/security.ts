import { ChannelCredentials, experimental, ServerCredentials, type Metadata } from '@grpc/grpc-js';
import { Fault, SetupError, setting } from '@karma-rpa/runtime';
import { z } from 'zod';
import { Certificates } from './certificates.ts';
import { BAD_SERVICE_IDENTITY } from './faults.ts';
import { Keyring } from './keyring.ts';

export { divertTls } from './divert-tls.ts';
export { Keyring, type Certificates };

export const securitySettings = {
  clusterSecret: setting.secrets(),
  tlsCertFile: z.string().optional(),
  tlsKeyFile: z.string().optional(),
  tlsCaFile: z.string().optional(),
  /** Replicas that are one step apart can talk, which is how TLS is turned on while they run. */
  tlsMode: z.enum(['allow', 'prefer', 'require']).default('require'),
  tlsMutual: z.stringbool().default(false),
  tlsServerName: z.string().optional(),
  tlsReloadMs: setting.ms(5000),
  peerRefreshMs: setting.ms(30_000),
};

type SecuritySettings = z.output<z.ZodObject<typeof securitySettings>>;

const IDENTITY_HEADER = 'karma-service';
const AUDIENCE = 'karma-cluster';
const IDENTITY_SECONDS = 120;
const CLOCK_TOLERANCE_SECONDS = 120;
const REUSE_MS = 30_000;

/** How one service proves itself to another: a short JWT from the cluster secret, over TLS if that is set up. */
export class Security {
  /** What this service answers TLS with, if it does. */
  readonly serving?: Certificates;
  /** What it calls others with, unless it calls in clear. */
  readonly calling?: Certificates;
  private readonly keyring: Keyring;
  private readonly credentials: ChannelCredentials;
  private identity?: { token: Promise<string>; until: number };
  private verified = { tokens: new Set<string>(), until: 0 };

  constructor(
    private readonly service: string,
    readonly settings: SecuritySettings,
  ) {
    this.keyring = new Keyring(settings.clusterSecret, AUDIENCE);
    if (!settings.tlsCertFile !== !settings.tlsKeyFile) {
      throw new SetupError('Set both KARMA_TLS_CERT_FILE and KARMA_TLS_KEY_FILE, or neither.');
    }
    if (settings.tlsMutual && !(settings.tlsCertFile && settings.tlsCaFile)) {
      throw new SetupError(
        'KARMA_TLS_MUTUAL needs KARMA_TLS_CERT_FILE, KARMA_TLS_KEY_FILE and KARMA_TLS_CA_FILE.',
      );
    }
    const certificates = settings.tlsCertFile || settings.tlsCaFile ? new Certificates(settings) : undefined;
    if (settings.tlsCertFile) this.serving = certificates;
    if (settings.tlsMode !== 'allow') this.calling = certificates;
    this.credentials = this.calling
      ? experimental.createCertificateProviderChannelCredentials(this.calling, this.serving ?? null)
      : ChannelCredentials.createInsecure();
  }

  get peerRefreshMs(): number {
    return this.settings.peerRefreshMs;
  }

  get serverName(): string | undefined {
    return this.settings.tlsServerName;
  }

  /** The port's own credentials, and those for TLS beside them while it still takes clear text too. */
  serverCredentials(): { own: ServerCredentials; beside?: ServerCredentials } {
    const clear = ServerCredentials.createInsecure();
    if (!this.serving) return { own: clear };
    const { tlsMutual, tlsMode } = this.settings;
    const authority = tlsMutual ? this.serving : null;
    const tls = experimental.createCertificateProviderServerCredentials(this.serving, authority, tlsMutual);
    return tlsMode === 'require' ? { own: tls } : { own: clear, beside: tls };
  }

  channelCredentials(): ChannelCredentials {
    return this.credentials;
  }

  async addIdentity(metadata: Metadata): Promise<Metadata> {
    if (!this.identity || Date.now() > this.identity.until) {
      const exp = Math.floor(Date.now() / 1000) + IDENTITY_SECONDS;
      this.identity = { token: this.keyring.sign({ sub: this.service, exp }), until: Date.now() + REUSE_MS };
    }
    metadata.set(IDENTITY_HEADER, await this.identity.token);
    return metadata;
  }

  async checkIdentity(metadata: Metadata): Promise<void> {
    const token = String(metadata.get(IDENTITY_HEADER)[0]);
    if (Date.now() > this.verified.until) this.verified = { tokens: new Set(), until: Date.now() + REUSE_MS };
    if (this.verified.tokens.has(token)) return;
    if (!(await this.keyring.verify(token, CLOCK_TOLERANCE_SECONDS))) {
      const message = 'This call is for Karma RPA services only. Do they share KARMA_CLUSTER_SECRET?';
      throw new Fault('unauthenticated', BAD_SERVICE_IDENTITY, message);
    }
    this.verified.tokens.add(token);
  }
}
