import { eventually, sharedStack } from '@karma-rpa/testkit';
import { ACK_SECONDS, job, offerTo, passTime, reconnect, SUCCEEDED, times } from './scene.ts';
import { TWO_OF_EACH } from './stacks.ts';

const LARGE = 'x'.repeat(2_000_000);

/** Holds back the write of a client's result. */
async function stallResult(stack, { clientId }) {
  await stack.sql(`
    CREATE TABLE IF NOT EXISTS public.stalled (client_id uuid);
    CREATE OR REPLACE FUNCTION public.stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      WHILE EXISTS (SELECT FROM public.stalled WHERE client_id = NEW.client_id) LOOP PERFORM pg_sleep(0.02); END LOOP;
      RETURN NEW;
    END $$;
    CREATE TRIGGER "stall ${clientId}" BEFORE UPDATE ON dispatch.jobs
      FOR EACH ROW WHEN (NEW.client_id = '${clientId}' AND NEW.has_result) EXECUTE FUNCTION public.stall();
    INSERT INTO public.stalled VALUES ('${clientId}')`);
  const sleepers = () => stack.sql(`SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'`);
  return {
    reached: () => eventually(async () => expect(await sleepers()).not.toEqual([])),
    end: () => stack.sql('DELETE FROM public.stalled'),
  };
}

const shared = sharedStack(TWO_OF_EACH);

describe('our own backlog', () => {
  test('a large write that is stuck holds up no small job, and times out no machine that has answered', async () => {
    const { stack, workspace } = shared;
    const other = await stack.workspace();
    const [first, unacked, mover] = await times(3, () => workspace.machine());
    const [bystander, silent] = await times(2, () => other.machine());
    const offers = await Promise.all(
      [first, unacked, mover].map((each) => offerTo(each, workspace.caller())),
    );
    const unanswered = await offerTo(silent, other.caller());
    const stall = await stallResult(stack, first);
    for (const { ack } of [offers[0], offers[2]]) ack({ accepted: true });

    first.finish(offers[0].jobId, { output: LARGE });
    await stall.reached();
    unacked.finish(offers[1].jobId, { output: LARGE });
    const moved = await reconnect(workspace, mover);
    // Like any client that asks for no ack, it stops listing the job once it has sent the result.
    moved.socket.emit('rpa:job:result', { jobId: offers[2].jobId, success: true, output: LARGE });
    for (const { socket } of [unacked, moved])
      await socket.emitWithAck('rpa:heartbeat', { runningJobIds: [] });
    await passTime(stack, unacked, 2 * ACK_SECONDS);
    await passTime(stack, mover, 600);
    await passTime(stack, silent, ACK_SECONDS);

    expect(await unanswered.answer).toMatchObject({ reason: 'ack_timeout' });
    for (const replica of [0, 1])
      expect(await other.caller(replica).runJob(job(bystander, 'echo'))).toMatchObject({ success: true });
    const elsewhere = workspace.caller(1).waitJob(offers[1].jobId, 600);
    await stall.end();
    for (const answer of [...offers.map(({ answer }) => answer), elsewhere]) {
      const { status, reason, outputJson } = await answer;
      expect([status, reason, outputJson === `"${LARGE}"`]).toEqual([SUCCEEDED, '', true]);
    }
  });
});
