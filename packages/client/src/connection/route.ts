import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { rootCertificates } from 'node:tls';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { ClientError } from '../errors.ts';
import type { Endpoint } from '../identity.ts';
import { proxyFor } from './proxy.ts';

/** What minting, WebSocket and polling all go through. */
export interface Route {
  origin: string;
  /** The path under which the server is mounted, if any. */
  prefix: string;
  proxy?: URL;
  agent: HttpAgent;
  ca?: string[];
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export function checkUrl({ url, allowHttp }: Endpoint): URL {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username) {
    throw new ClientError("The server's URL must look like https://rpa.example.com.");
  }
  if (parsed.protocol === 'http:' && !allowHttp && !LOOPBACK.test(parsed.hostname)) {
    throw new ClientError(
      `${parsed.origin} is plain HTTP, which would show the credential to the network. Use https://, or enrol with --allow-http.`,
    );
  }
  return parsed;
}

/** Destroy its agent when done. */
export function openRoute(endpoint: Endpoint): Route {
  const url = checkUrl(endpoint);
  // Plain HTTP is allowed to loopback because it stays on this machine. Through a proxy it would not.
  const proxy = url.protocol === 'http:' && LOOPBACK.test(url.hostname) ? undefined : proxyFor(url);
  const ca = endpoint.ca ? [...rootCertificates, endpoint.ca] : undefined;
  const Agent = url.protocol === 'https:' ? HttpsAgent : HttpAgent;
  // No keep-alive: when a reused connection is reset, the library's polling makes a new request and never sends it.
  const agent = proxy ? new HttpsProxyAgent(proxy, { ca }) : new Agent();
  return { origin: url.origin, prefix: url.pathname.replace(/(\/api\/rpa)?\/*$/, ''), proxy, agent, ca };
}

export async function withRoute<Answer>(
  endpoint: Endpoint,
  use: (route: Route) => Promise<Answer>,
): Promise<Answer> {
  const route = openRoute(endpoint);
  return use(route).finally(() => route.agent.destroy());
}
