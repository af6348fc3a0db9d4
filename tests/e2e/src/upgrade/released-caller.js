// A workflow on the released SDK. Its text runs in the project that has that SDK installed.
import { Karma } from '@karma-rpa/sdk';

const { KARMA_ADDRESS: address, KARMA_API_KEY: apiKey, CLIENT: clientId } = process.env;
const karma = new Karma({ address, apiKey, bigIntegers: 'string' });

const input = { account: 1234567890123456789n };
const ran = await karma.run({ clientId, capability: 'echo', input, queueSeconds: 60 });
const events = [];
for await (const { type } of karma.watch(ran.jobId)) events.push(type);
const refused = await karma.run({ clientId, capability: 'missing' });
const { items } = await karma.listCapabilities({ clientId });
const { queued } = await karma.getQueue();

console.log(JSON.stringify({ ran, events, refused, capabilities: items.map(({ name }) => name), queued }));
karma.close();
