import type { Subscription } from '@karma-rpa/api';
import { ALERT_EVENTS, type AlertChannel, type AlertEvent } from '@karma-rpa/protocol/alerts';
import { useState, type ReactNode } from 'react';
import { changedEntries, changedFields, saveEdits } from '../api/edits.ts';
import { useApi } from '../api/hooks.ts';
import { shownOnce } from '../ui/copy.tsx';
import { FormDialog, type FollowUp } from '../ui/dialog.tsx';
import { CheckInput, FieldsIf, SelectInput, TextInput } from '../ui/fields.tsx';
import type { Values } from '../ui/form.tsx';
import { ListInput } from '../ui/list-input.tsx';
import { readList } from '../ui/list-text.ts';

export const CHANNELS = { email: 'Email', slack: 'Slack', webhook: 'Webhook' };

export const EVENTS: Record<AlertEvent, string> = {
  rpa_client_offline: 'Client offline',
  rpa_client_online: 'Client back online',
  rpa_client_revoked: 'Client revoked',
  rpa_job_finished: 'Job finished',
  rpa_job_failed: 'Job failed',
  rpa_job_late_result: 'Late result',
};

const NEW = {
  events: ['rpa_client_offline', 'rpa_client_online', 'rpa_client_revoked'],
  graceSeconds: 120,
  enabled: true,
};

/** People also put mere spaces between addresses. */
const readAddresses = (text?: string): string[] => readList(text).flatMap((entry) => entry.split(/\s+/));

function Fields({ existing }: { existing?: Subscription }): ReactNode {
  const [channel, setChannel] = useState<string>(existing?.channel ?? 'email');
  const { events, graceSeconds, enabled } = existing ?? NEW;
  return (
    <>
      <TextInput label="Name" name="name" defaultValue={existing?.name} required />
      {!existing && (
        <SelectInput
          label="Channel"
          name="channel"
          options={CHANNELS}
          value={channel}
          onChange={(event) => setChannel(event.target.value)}
        />
      )}
      <FieldsIf shown={channel === 'email'}>
        <ListInput
          label="Recipients"
          name="to"
          required
          initial={existing?.channel === 'email' ? readAddresses(existing.target) : []}
        />
      </FieldsIf>
      <FieldsIf shown={channel !== 'email'}>
        <TextInput
          label={channel === 'slack' ? 'Slack webhook URL' : 'URL'}
          name="url"
          type="url"
          required={!existing}
          placeholder={existing?.target}
          hint={existing && 'Leave it empty to keep what is set.'}
        />
      </FieldsIf>
      <fieldset className="checks">
        <legend>Events</legend>
        {ALERT_EVENTS.map((event) => (
          <CheckInput
            key={event}
            name={event}
            label={EVENTS[event]}
            defaultChecked={events.includes(event)}
          />
        ))}
      </fieldset>
      <TextInput
        label="Grace period (seconds)"
        hint="A client that is back within this time causes no alert."
        name="graceSeconds"
        type="number"
        min={0}
        defaultValue={graceSeconds}
        required
      />
      <CheckInput name="enabled" label="Send these alerts" defaultChecked={enabled} />
    </>
  );
}

export function SubscriptionDialog({
  trigger,
  existing,
}: {
  trigger: ReactNode;
  existing?: Subscription;
}): ReactNode {
  const api = useApi();

  async function save(values: Values, idempotencyKey: string): Promise<FollowUp | void> {
    const events = ALERT_EVENTS.filter((event) => values[event]);
    if (events.length === 0) throw new Error('Choose at least one event.');
    const to = values.to === undefined ? undefined : readAddresses(values.to);
    const fields = {
      name: values.name!,
      url: values.url || undefined,
      graceSeconds: Number(values.graceSeconds),
      enabled: values.enabled !== undefined,
    };
    if (existing) {
      const body = {
        ...changedFields(existing, fields),
        ...changedEntries('Events', existing.events, events),
        ...(to && changedEntries('To', readAddresses(existing.target), to)),
      };
      return saveEdits(api, 'PATCH /subscriptions/{id}', { params: { id: existing.id }, body });
    }
    const body = { ...fields, channel: values.channel as AlertChannel, events, to, idempotencyKey };
    const { signingSecret } = await api('POST /subscriptions', { body });
    if (!signingSecret) return;
    return shownOnce(
      'Signing secret',
      'Your receiver verifies each delivery with it, by Standard Webhooks.',
      signingSecret,
    );
  }

  return (
    <FormDialog
      trigger={trigger}
      title={existing ? 'Edit subscription' : 'New subscription'}
      description="An alert never holds a job’s input or output."
      submitLabel={existing ? 'Save' : 'Create subscription'}
      onSubmit={save}
    >
      <Fields existing={existing} />
    </FormDialog>
  );
}
