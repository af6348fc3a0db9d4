import type { Data } from '@karma-rpa/api';
import type { ReactNode } from 'react';
import { changedFields, saveEdits } from '../api/edits.ts';
import { SLOW_POLL_MS, useApi, useLive } from '../api/hooks.ts';
import { LimitFields, readLimits } from '../clients/limits.tsx';
import { sessionCache } from '../session/session.tsx';
import { QuietButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Facts } from '../ui/facts.tsx';
import { SelectInput, TextInput } from '../ui/fields.tsx';
import type { Values } from '../ui/form.tsx';
import { formatCount } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { useWorkspace } from '../workspace.ts';

const DEFAULTS = {
  blocked: 'Blocked until an admin approves it',
  approved: 'Approved until an admin blocks it',
};

function Settings({ settings }: { settings: Data<'GET /workspace'> }): ReactNode {
  const api = useApi();
  const { isAdmin } = useWorkspace();
  const editor = (
    title: string,
    description: string,
    read: (values: Values) => Record<string, unknown>,
    fields: ReactNode,
  ): ReactNode =>
    isAdmin && (
      <FormDialog
        trigger={<QuietButton size="1">{title}</QuietButton>}
        {...{ title, description }}
        submitLabel="Save"
        onSubmit={async (values) => {
          await saveEdits(api, 'PATCH /workspace', { body: changedFields(settings, read(values)) });
          await sessionCache.invalidateQueries();
        }}
      >
        {fields}
      </FormDialog>
    );

  return (
    <div className="stack slim">
      <Section
        title="Workspace"
        actions={editor(
          'Rename',
          'Every member sees the new name.',
          ({ name }) => ({ name: name!.trim() }),
          <TextInput label="Name" name="name" defaultValue={settings.name} required />,
        )}
      >
        <Facts
          facts={[
            ['Name', settings.name],
            ['Workspace id', <code className="id">{settings.id}</code>],
          ]}
        />
      </Section>
      <Section
        title="Default approval"
        hint="For every capability that no admin has approved or blocked."
        actions={editor(
          'Change default',
          'It applies at once, also to capabilities that are published already. Queued jobs wait for an approval.',
          (values) => values,
          <SelectInput
            label="A capability is"
            name="defaultApproval"
            options={DEFAULTS}
            defaultValue={settings.defaultApproval}
          />,
        )}
      >
        <Facts facts={[['A capability is', DEFAULTS[settings.defaultApproval]]]} />
      </Section>
      <Section
        title="Default limits"
        hint="For each client that has no limits of its own."
        actions={editor(
          'Edit limits',
          'A desktop has one mouse, so most machines should run one job at a time.',
          readLimits,
          <LimitFields limits={settings} required />,
        )}
      >
        <Facts
          facts={[
            ['Jobs at a time', formatCount(settings.maxConcurrentJobs)],
            ['Jobs per hour', formatCount(settings.maxJobsPerHour)],
          ]}
        />
      </Section>
    </div>
  );
}

export function General(): ReactNode {
  const query = useLive('GET /workspace', { everyMs: SLOW_POLL_MS });
  return <Loaded query={query}>{(settings) => <Settings settings={settings} />}</Loaded>;
}
