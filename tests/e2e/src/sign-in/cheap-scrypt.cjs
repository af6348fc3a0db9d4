// Loaded into the services of the sign-in tests, which check some 150 passwords. It is still scrypt, at a lower cost,
// and it still takes long enough for requests to overlap. Every other test hashes at the full cost.
const crypto = require('node:crypto');
const { syncBuiltinESMExports } = require('node:module');

const { scrypt } = crypto;
crypto.scrypt = (password, salt, keyBytes, cost, done) =>
  setTimeout(() => scrypt(password, salt, keyBytes, { ...cost, N: 16 }, done), 50);
syncBuiltinESMExports();
