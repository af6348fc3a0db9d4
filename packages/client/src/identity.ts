/** Where the server is, and what to trust on the way. */
export interface Endpoint {
  url: string;
  /** A company's certificate authorities in PEM, trusted beside the public ones. */
  ca?: string;
  /** Permits plain HTTP beyond loopback, which shows the credential to the network. */
  allowHttp?: boolean;
}

/** What a machine keeps. The credential is a secret. */
export interface Identity extends Endpoint {
  clientId: string;
  credential: string;
}
