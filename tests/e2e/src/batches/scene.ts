import { eventually } from '@karma-rpa/testkit';
import { answering, member, POOL, transient } from '../queue/scene.ts';

export const INVOICE = {
  name: 'invoice',
  inputSchema: {
    type: 'object',
    properties: {
      number: { type: 'string' },
      supplier: { type: 'string' },
      amount: { type: 'number', minimum: 0 },
    },
    required: ['number', 'supplier'],
  },
};

/** What the machine does with an invoice goes by its supplier. */
const RESULTS = {
  unknown: () => ({ success: false, failure: 'business', error: 'No such supplier.' }),
  crash: () => ({ success: false, error: 'It crashed.' }),
  flaky: ({ attempt }) => transient(attempt),
  slow: () => undefined,
};

export function clerk(workspace, options = {}) {
  const resultOf = (offer) =>
    (RESULTS[offer.input.supplier] ?? (() => ({ output: { booked: `=${offer.input.number}` } })))(offer);
  return member(workspace, { capabilities: [INVOICE], onJob: answering(resultOf), ...options });
}

export const csv = (...rows) => ['Number,Supplier,Amount', ...rows, ''].join('\n');
export const invoices = (count, from = 1) =>
  Array.from({ length: count }, (_, at) => `R${from + at},acme,${at}`);
export const entered = (machine) => machine.offers.map(({ input }) => input.number);

export function send(api, file, options = {}, path = '/batches') {
  const all = { pool: POOL, capability: 'invoice', reference: 'number', maxAttempts: 1, ...options };
  const query = new URLSearchParams(Object.entries(all).filter(([, value]) => value !== undefined));
  return api.call('POST', `${path}?${query}`, file);
}

export const preview = async (api, file, options) =>
  (await send(api, file, options, '/batches/preview')).data;

export function batchBecomes(api, { id }, expected) {
  return eventually(async () => {
    const batch = await api.ok('GET', `/batches/${id}`);
    expect(batch).toMatchObject(expected);
    return batch;
  });
}

export async function runToEnd(api, file, options) {
  const answer = await send(api, file, options);
  expect(answer).toMatchObject({ success: true });
  return batchBecomes(api, answer.data, { status: 'finished' });
}

export async function exported(api, { id }, query = '') {
  const { text } = await api.call('GET', `/batches/${id}/export${query}`);
  return text.trimEnd().split('\r\n');
}
