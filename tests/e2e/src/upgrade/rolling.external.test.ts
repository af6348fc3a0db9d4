// Replicas of the last release beside today's, as they meet during a rollout.
import { Karma } from '@karma-rpa/sdk';
import { sharedStack, startReplica } from '@karma-rpa/testkit';
import { Started } from '../client/desk.ts';
import { released } from './installation.ts';

const JOBS = 40;
const shared = sharedStack();

async function startReleased(role) {
  const replica = shared.stack.addReplica(role);
  replica.program.args[0] = released('source/bin/karma-rpa.js');
  await replica.start();
  return replica;
}

let machine;
beforeEach(async () => {
  machine = await shared.workspace.machine({ limits: { maxConcurrentJobs: JOBS } });
});

const NUMBERS = Array.from({ length: JOBS }, (_, number) => number);

function expectEachRanOnce(outputs) {
  expect(outputs).toEqual(NUMBERS);
  expect(machine.offers).toHaveLength(JOBS);
}

async function runJobsOn({ grpc: address }) {
  const karma = shared.stack.own(new Karma({ address, apiKey: shared.workspace.apiKey }));
  const run = (input) => karma.run({ clientId: machine.clientId, capability: 'echo', input });
  expectEachRanOnce((await Promise.all(NUMBERS.map(run))).map(({ output }) => output));
}

test("the released SDK's bundles are served", async () => {
  const script = `
    import { Karma } from '@karma-rpa/sdk';
    const karma = new Karma({ address: process.env.ADDRESS, apiKey: process.env.KEY });
    const run = (input) => karma.run({ clientId: '${machine.clientId}', capability: 'echo', input });
    console.log(JSON.stringify((await Promise.all([${NUMBERS}].map(run))).map(({ output }) => output)));
    karma.close();`;

  const { stdout } = await new Started(process.execPath, ['--input-type=module'], {
    cwd: released('user'),
    input: script,
    env: { ADDRESS: shared.stack.dispatchers[0].grpc, KEY: shared.workspace.apiKey },
  }).ended;

  expectEachRanOnce(JSON.parse(stdout));
});

test("a released dispatch reads policy from today's registry, and serves today's SDK", async () => {
  const dispatch = await startReleased('dispatch');

  await runJobsOn(dispatch);
  await dispatch.stop();
});

test("today's dispatch runs jobs while only some registries are upgraded", async () => {
  const registries = [await startReleased('registry'), shared.stack.registries[0]];
  const KARMA_REGISTRY_ADDRESS = `ipv4:${registries.map(({ grpc }) => grpc).join(',')}`;

  await runJobsOn(await startReplica(shared.stack, 'dispatch', { KARMA_REGISTRY_ADDRESS }));
});
