import { LinkWriter } from './link-writer.ts';

const turn = () => new Promise(setImmediate);

test('a small offer passes the large ones that wait, and those that were not written are given back', async () => {
  const writes = [];
  const writer = new LinkWriter({ write: ({ offers }, done) => writes.push({ offers, done }) });
  const written = () => writes.flatMap(({ offers }) => offers.map(({ jobId }) => jobId));
  for (const jobId of ['a', 'b', 'c']) writer.addOffer({ jobId, inputJson: 'x'.repeat(1024 * 1024) });
  await turn();

  writer.addOffer({ jobId: 'small', inputJson: '{}' });
  await turn();
  expect([written(), writer.holdsOfferOf('b')]).toEqual([['a', 'small'], true]);

  writes.find(({ done }) => done).done();
  await turn();
  expect(written()).toEqual(['a', 'small', 'b']);
  expect(writer.takeOffers().map(({ jobId }) => jobId)).toEqual(['c']);
});
