import { status as code } from '@grpc/grpc-js';
import { DispatchJobRequest, DispatchServiceService } from '@karma-rpa/rpc/dispatch';
import { eventually, sharedStack } from '@karma-rpa/testkit';
import { FAILED, job, SUCCEEDED, times } from './scene.ts';
import { ONE_OF_EACH } from './stacks.ts';

const shared = sharedStack(ONE_OF_EACH);

describe('faults of ours', () => {
  let machine, caller;
  beforeAll(() =>
    // Postgres refuses a value such as "raise 22012" with that SQLSTATE.
    shared.stack.sql(`
      CREATE FUNCTION public.refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        RAISE 'planted' USING ERRCODE = substr(coalesce(NEW.output_json, NEW.input_json), 8, 5);
      END $$;
      CREATE TRIGGER refuse BEFORE INSERT OR UPDATE ON dispatch.jobs FOR EACH ROW
        WHEN (coalesce(NEW.output_json, NEW.input_json) LIKE '"raise _____"') EXECUTE FUNCTION public.refuse()`),
  );
  afterAll(() => shared.stack.sql('DROP FUNCTION public.refuse CASCADE'));
  beforeEach(async () => {
    machine = await shared.workspace.machine({ limits: { maxConcurrentJobs: 20 } });
    caller = shared.workspace.caller();
  });
  const failureOf = (sqlState) =>
    caller.runJob(job(machine, 'echo', { inputJson: `"raise ${sqlState}"` })).catch((error) => error);
  const summary = (error) => [error.code, ...error.metadata.get('karma-reason')];

  test.each([
    ['a read-only standby', '25006'],
    ['a full disk', '53100'],
    ['a deadlock', '40P01'],
    ['a shutdown', '57P01'],
  ])('%s is an outage', async (_, sqlState) => {
    expect(summary(await failureOf(sqlState))).toEqual([code.UNAVAILABLE, 'unavailable']);
  });

  test('a fault of ours is INTERNAL or 500, and is logged with its stack', async () => {
    const { workspace } = shared;

    expect(summary(await failureOf('22012'))).toEqual([code.INTERNAL, 'internal_error']);
    expect(
      await workspace.api().call('POST', '/jobs', job(machine, 'echo', { input: 'raise 22012' })),
    ).toMatchObject({
      ...{ status: 500, reason: 'internal_error', mayHaveRun: true },
    });

    await eventually(() =>
      expect(workspace.stack.logs()).toMatch(/"code":"22012","stack":"error: planted\\n +at /),
    );
  });

  test('one bad member of a bundle fails alone, and the others run once', async () => {
    const { dispatchJob, bundle } = DispatchServiceService;
    const requests = Array.from({ length: 9 }, (_, index) =>
      dispatchJob.requestSerialize(
        DispatchJobRequest.create(
          job(machine, 'hold', { inputJson: index === 4 ? '"raise 22012"' : `${index}` }),
        ),
      ),
    );

    const messages = await caller
      .stream(bundle, { method: 'DispatchJob', requests, requestIds: [] })
      .toArray();

    const failures = messages.flatMap(({ answers }) => answers).filter((answer) => answer.code !== code.OK);
    expect(failures).toMatchObject([{ index: 4, code: code.INTERNAL, reason: 'internal_error' }]);
    expect(machine.offers.map(({ input }) => input).sort()).toEqual([0, 1, 2, 3, 5, 6, 7, 8]);
  });

  test('a result that can never be stored ends its job with the verdict, and holds up no other', async () => {
    const jobs = await times(5, () => caller.dispatchJob(job(machine, 'hold')));
    const outputs = [0, 1, 'raise 22012', 3, 4];

    const acks = await times(5, (index) => machine.finish(jobs[index].jobId, { output: outputs[index] }));

    expect(acks.map(({ reason }) => reason)).toEqual([
      undefined,
      undefined,
      'result_invalid',
      undefined,
      undefined,
    ]);
    const ended = await times(5, (index) => caller.getJob(jobs[index].jobId));
    expect(ended.map(({ status }) => status)).toEqual([SUCCEEDED, SUCCEEDED, FAILED, SUCCEEDED, SUCCEEDED]);
    expect(ended[2]).toMatchObject({
      reason: 'result_invalid',
      mayHaveRun: true,
      needsLook: true,
      holdsSlot: false,
    });
    expect(JSON.parse(ended[2].outputJson)).toEqual({ machineSuccess: true, beginning: '"raise 22012"' });
  });
});
