import { Inbox } from './inbox.ts';

test("small messages pass other clients' large ones, and each client's keep their order", async () => {
  const inbox = new Inbox();
  const read = [];
  const add = (clientId, name, bytes) => inbox.add(clientId, bytes, () => read.push(`${clientId} ${name}`));

  add('a', 'huge', 4_000_000);
  add('a', 'small', 10);
  add('a', 'medium', 50_000);
  add('b', 'medium', 50_000);
  add('c', 'small', 10);

  expect(read).toEqual(['c small']);
  await new Promise((resolve) => inbox.add('a', 0, resolve));
  expect(read).toEqual(['c small', 'b medium', 'a huge', 'a small', 'a medium']);
  expect([inbox.isEmpty, inbox.waitingBytes]).toEqual([true, 0]);
});
