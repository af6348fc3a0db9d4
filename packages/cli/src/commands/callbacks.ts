import type { Data } from '@karma-rpa/api';
import { SECRET_OVERLAP_SECONDS } from '@karma-rpa/protocol/callbacks';
import type { Command } from 'commander';
import { CommandError } from '../exit.ts';
import { duration } from '../options.ts';
import { describeCallback } from '../remote/callback-view.ts';
import { remote, type Report } from '../remote/command.ts';
import { confirm, YES, type Consent } from '../remote/confirm.ts';
import { fields, table, time } from '../remote/terminal.ts';

interface Subject {
  job?: string;
  batch?: string;
}

function subjectOf({ job, batch }: Subject): { kind: 'jobs' | 'batches'; params: { id: string } } {
  if ((job === undefined) === (batch === undefined))
    throw new CommandError('invalid_request', 'Name either a --job or a --batch.');
  return { kind: job === undefined ? 'batches' : 'jobs', params: { id: (job ?? batch)! } };
}

function reportSecret(data: Data<'GET /callback-secret'>): Report {
  return {
    data,
    text: fields({
      'Signing secret': data.signingSecret,
      'Earlier one signs until': time(data.overlapUntil),
    }),
  };
}

export function addCallbackCommands(program: Command): void {
  const callbacks = program
    .command('callbacks')
    .description('see what callback URLs were sent, and the secret that signs it');
  const onSubject = (name: string, description: string): Command =>
    callbacks
      .command(name)
      .description(description)
      .option('--job <job-id>', 'of this job')
      .option('--batch <batch-id>', 'of this batch');

  remote(
    onSubject('list', 'see whether they were delivered, or why not'),
    ['callbacks list --job "$JOB"'],
    async (api, subject: Subject) => {
      const { kind, params } = subjectOf(subject);
      const { items } = await api.call(`GET /${kind}/{id}/callbacks`, { params });
      const rows = items.map((each) => [each.id, each.event, time(each.createdAt), describeCallback(each)]);
      return { data: items, text: table(['CALLBACK', 'EVENT', 'CREATED', 'STATUS'], rows, 'No callbacks.') };
    },
  );
  remote(
    onSubject('resend', 'send those that are not delivered again now'),
    ['callbacks resend --job "$JOB"'],
    async (api, subject: Subject) => {
      const { kind, params } = subjectOf(subject);
      const data = await api.call(`POST /${kind}/{id}/callbacks/resend`, { params });
      return {
        data,
        text:
          data.resent > 0
            ? `Sending ${data.resent} callback(s) again.`
            : 'None has failed or waits for a retry.',
      };
    },
  );
  remote(
    callbacks.command('secret').description('print the signing secret'),
    ['callbacks secret'],
    async (api) => reportSecret(await api.call('GET /callback-secret', {})),
  );
  remote(
    callbacks
      .command('rotate-secret')
      .description('replace the signing secret')
      .option('--overlap <time>', 'the earlier one signs too for this long, or 0 (default: 1d)', (text) =>
        text === '0' ? 0 : duration(SECRET_OVERLAP_SECONDS.max)(text),
      )
      .option(...YES),
    ['callbacks rotate-secret --overlap 2h'],
    async (api, { overlap, ...consent }: Consent & { overlap?: number }) => {
      await confirm('Every receiver of callbacks needs the new secret before the overlap is over.', consent);
      return reportSecret(
        await api.call('POST /callback-secret/rotate', { body: { overlapSeconds: overlap } }),
      );
    },
  );
}
