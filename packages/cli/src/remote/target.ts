import { CommandError } from '../exit.ts';
import { readStackFile } from '../stack/stack-file.ts';

export interface Target {
  url: string;
  apiKey: string;
}

function readUrl(text: string): string {
  const url = URL.parse(text.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new CommandError('invalid_request', 'The URL must look like https://rpa.example.com.');
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** Fills in what is missing from the local stack in `dir`, whose key goes to no other server. */
export function findTarget(given: Partial<Target>, dir: string): Target {
  const stack = given.url && given.apiKey ? undefined : readStackFile(dir);
  const url = given.url ? readUrl(given.url) : stack?.url;
  if (!url) {
    throw new CommandError(
      'invalid_request',
      `No stack runs from ${dir}. Name a server with --url and --api-key, or KARMA_URL and KARMA_API_KEY.`,
    );
  }
  const isLocal = stack?.gateways.some((gateway) => gateway.url === url);
  const apiKey = (given.apiKey || (isLocal ? stack?.apiKey : ''))?.trim();
  if (!apiKey)
    throw new CommandError('invalid_api_key', `Give a key for ${url}: KARMA_API_KEY or --api-key.`);
  if (!/^[\w-]+$/.test(apiKey)) {
    throw new CommandError('invalid_api_key', 'The API key has characters that no key has.');
  }
  return { url, apiKey };
}
