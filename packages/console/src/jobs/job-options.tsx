// What a caller may set for a job: in the run form, on the job's page and in lists. A new job field goes only here.
import type { Body, Job, JobDetails } from '@karma-rpa/api';
import { DEFAULT_DEFERRED_QUEUE_SECONDS, DEFAULT_QUEUED_ATTEMPTS, LIMITS } from '@karma-rpa/protocol/limits';
import { useState, type ReactNode } from 'react';
import type { Fact } from '../ui/facts.tsx';
import { FieldsIf, SelectInput, TextInput } from '../ui/fields.tsx';
import { formatDuration } from '../ui/format.ts';
import { Tag } from '../ui/states.tsx';
import { Moment } from '../ui/time.tsx';
import { readInstant, toLocal } from '../ui/time-range.ts';
import { FilesField, readInputFiles, type InputFiles } from './files-field.tsx';
import { describeAttempt } from './wording.ts';

export type JobOptions = Omit<
  Body<'POST /jobs'>,
  'clientId' | 'capability' | 'input' | 'fileIds' | 'idempotencyKey' | 'wait'
> & { files?: InputFiles };

const NO_OPTIONS: JobOptions = { queueSeconds: 0, priority: 0 };

const QUEUE_TIMES: [string, string][] = [
  ['0', 'None'],
  ['300', '5 minutes'],
  ['3600', '1 hour'],
  ['28800', '8 hours'],
  ['86400', '1 day'],
  [String(LIMITS.queueSeconds), '7 days'],
];

export function readJobOptions(form: HTMLFormElement): JobOptions {
  const values = new FormData(form);
  const text = (name: string): string | undefined => (values.get(name) as string | null)?.trim() || undefined;
  return {
    files: readInputFiles(values),
    pool: text('pool'),
    maxWaitSeconds: Number(values.get('maxWait')) || undefined,
    queueSeconds: Number(values.get('queueSeconds')),
    priority: Number(values.get('priority')),
    maxAttempts: Number(values.get('maxAttempts')) || undefined,
    reference: text('reference'),
    notBefore: readInstant(text('notBefore')),
    callbackUrl: text('callbackUrl'),
  };
}

const queueMsOf = ({ queueDeadline, createdAt, notBefore }: Job): number =>
  queueDeadline
    ? Date.parse(queueDeadline) - Math.max(Date.parse(createdAt), Date.parse(notBefore ?? createdAt))
    : 0;

const defaultAttempts = (mayQueue: boolean): number => (mayQueue ? DEFAULT_QUEUED_ATTEMPTS : 1);

export function optionsOf(job: Job, { maxWaitSeconds }: JobDetails): JobOptions {
  return {
    files: job.inputFiles,
    pool: job.pool ?? undefined,
    maxWaitSeconds: maxWaitSeconds ?? undefined,
    queueSeconds: Math.min(Math.round(queueMsOf(job) / 1000), LIMITS.queueSeconds),
    reference: job.reference ?? undefined,
    notBefore: job.notBefore && Date.parse(job.notBefore) > Date.now() ? job.notBefore : undefined,
    callbackUrl: job.callbackUrl ?? undefined,
    priority: job.priority,
    maxAttempts:
      job.maxAttempts === defaultAttempts(job.queueDeadline !== null) ? undefined : job.maxAttempts,
  };
}

export function optionFacts(job: Job, { maxWaitSeconds }: JobDetails): Fact[] {
  return [
    ['Reference', job.reference],
    ['Max Wait', maxWaitSeconds ? `${maxWaitSeconds} s` : 'None'],
    ['Not before', job.notBefore && <Moment at={job.notBefore} />],
    ['Queue time', job.queueDeadline && formatDuration(queueMsOf(job))],
    ['Priority', job.queueDeadline && String(job.priority)],
    ['Attempt', job.maxAttempts > 1 && describeAttempt(job)],
  ];
}

export function OptionTags({ job }: { job: Job }): ReactNode {
  return (
    <>
      {job.status === 'queued' && job.priority !== 0 && <Tag tone="plain">Priority {job.priority}</Tag>}
      {job.attempt > 1 && <Tag tone="plain">Attempt {describeAttempt(job)}</Tag>}
    </>
  );
}

/** `pools` are those of the page's client. */
export function JobOptionFields({
  pools,
  initial = NO_OPTIONS,
}: {
  pools: string[];
  initial?: JobOptions;
}): ReactNode {
  const [pool, setPool] = useState(initial.pool ?? '');
  const [queueSeconds, setQueueSeconds] = useState(String(initial.queueSeconds));
  const queueTimes = new Map(QUEUE_TIMES);
  if (!queueTimes.has(queueSeconds))
    queueTimes.set(queueSeconds, formatDuration(Number(queueSeconds) * 1000));
  // A choice stays even if the client loses that label, or the job would go somewhere else unseen.
  const choices = [...new Set([...pools, pool])].filter(Boolean);
  return (
    <>
      <FilesField initial={initial.files} />
      <TextInput
        label="Reference"
        hint="What people call this job, such as an order's number. Lists show it, and the search finds it."
        name="reference"
        maxLength={LIMITS.referenceLength}
        defaultValue={initial.reference}
      />
      {choices.length > 0 && (
        <SelectInput
          label="Run on"
          hint={pool && 'The job goes to the least busy client of the pool, which may be another one.'}
          name="pool"
          options={[
            ['', 'This client'],
            ...choices.map((label): [string, string] => [label, `Pool ${label}`]),
          ]}
          value={pool}
          onChange={(event) => setPool(event.target.value)}
        />
      )}
      <TextInput
        label="Not before"
        hint="In your time zone. The job is queued until then."
        name="notBefore"
        type="datetime-local"
        defaultValue={initial.notBefore && toLocal(Date.parse(initial.notBefore)).join('T')}
        onChange={({ target }) => {
          if (target.value && queueSeconds === '0') setQueueSeconds(String(DEFAULT_DEFERRED_QUEUE_SECONDS));
        }}
      />
      <SelectInput
        label="Queue time"
        hint="How long the job may wait for a machine. With none, it starts now or is refused."
        name="queueSeconds"
        options={[...queueTimes]}
        value={queueSeconds}
        onChange={(event) => setQueueSeconds(event.target.value)}
      />
      <FieldsIf shown={queueSeconds !== '0'}>
        <TextInput
          label="Priority"
          hint={`From -${LIMITS.priority} to ${LIMITS.priority}. Higher goes first.`}
          name="priority"
          type="number"
          required
          min={-LIMITS.priority}
          max={LIMITS.priority}
          defaultValue={initial.priority}
        />
      </FieldsIf>
      <TextInput
        label="Max attempts"
        hint="Only a transient failure, which changed nothing, is followed by another attempt."
        name="maxAttempts"
        type="number"
        placeholder={String(defaultAttempts(queueSeconds !== '0'))}
        min={1}
        max={LIMITS.attempts}
        defaultValue={initial.maxAttempts}
      />
      <TextInput
        label="Max Wait (seconds)"
        hint="If set, the job times out this long after its offer, though the machine may still finish it."
        name="maxWait"
        type="number"
        placeholder="No limit"
        min={1}
        max={LIMITS.maxWaitSeconds}
        defaultValue={initial.maxWaitSeconds}
      />
      <TextInput
        label="Callback URL"
        hint="It is sent the outcome."
        name="callbackUrl"
        type="url"
        maxLength={LIMITS.urlLength}
        defaultValue={initial.callbackUrl}
      />
    </>
  );
}
