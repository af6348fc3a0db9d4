import { DEFAULT_PAGE_SIZE, LIMITS } from '@karma-rpa/protocol';
import type { Page } from '@karma-rpa/rpc/registry';
import { invalidRequest } from '@karma-rpa/runtime';

export function readPage({ pageSize, pageToken }: { pageSize: number; pageToken: string }): Page {
  if (pageSize < 0 || pageSize > LIMITS.pageSize) {
    throw invalidRequest(`page_size must be from 1 to ${LIMITS.pageSize}.`);
  }
  return { size: pageSize || DEFAULT_PAGE_SIZE, token: pageToken };
}
