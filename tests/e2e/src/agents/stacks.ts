export const AGENTS_STACK = {
  gateways: 2,
  notifiers: 1,
  env: { KARMA_ALLOWED_PRIVATE_RANGES: '127.0.0.1/32' },
};
