import { Karma, type KarmaOptions, type TlsOptions } from '@karma-rpa/sdk';
import type { Node, NodeAPI, NodeDef } from 'node-red';

export const SERVER_TYPE = 'karma-rpa-server';

export interface ServerConfig {
  address: string;
  security?: 'auto' | 'tls' | 'plain';
  /** The id of one of Node-RED's own TLS nodes. */
  tls?: string;
}

type Credentials = { apiKey?: string };

export interface ServerNode extends Node<Credentials> {
  type: typeof SERVER_TYPE;
  config: ServerConfig;
  /** Throws for settings that cannot work. */
  karma(): Karma;
}

interface TlsNode extends Node {
  addTLSOptions(options: object): TlsOptions & { servername?: string };
}

function tlsOf(red: NodeAPI, { security, tls }: ServerConfig): KarmaOptions['tls'] {
  if (security !== 'tls') return security === 'plain' ? false : undefined;
  if (!tls) return true;
  const node = red.nodes.getNode(tls) as TlsNode | null;
  if (!node) throw new Error('Deploy the TLS settings first.');
  const { ca, cert, key, servername } = node.addTLSOptions({});
  return { ca, cert, key, serverName: servername };
}

export function connect(red: NodeAPI, config: ServerConfig, apiKey = '', outageSeconds?: number): Karma {
  // A bigint would make the first JSON node downstream throw.
  const { address } = config;
  return new Karma({ address, apiKey, tls: tlsOf(red, config), outageSeconds, bigIntegers: 'string' });
}

export function findServer(red: NodeAPI, id: string): ServerNode | undefined {
  const node = red.nodes.getNode(id) as ServerNode | null;
  return node?.type === SERVER_TYPE ? node : undefined;
}

/** Holds the address, and the key as a credential. Its job nodes share one connection. */
export function registerServerNode(red: NodeAPI): void {
  function KarmaServer(this: ServerNode, config: ServerConfig & NodeDef): void {
    red.nodes.createNode(this, config);
    let karma: Karma | undefined;
    this.config = config;
    this.karma = () => (karma ??= connect(red, config, this.credentials?.apiKey));
    this.on('close', () => karma?.close());
  }
  const credentials = { apiKey: { type: 'password' as const } };
  red.nodes.registerType<ServerNode, ServerConfig & NodeDef, object, Credentials>(SERVER_TYPE, KarmaServer, {
    credentials,
  });
}
