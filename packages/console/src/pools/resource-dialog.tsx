import type { Body, Resource } from '@karma-rpa/api';
import { LIMITS } from '@karma-rpa/protocol/limits';
import type { ReactNode } from 'react';
import { changedEntries, changedFields, saveEdits } from '../api/edits.ts';
import { useApi } from '../api/hooks.ts';
import { QuietButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { TextInput } from '../ui/fields.tsx';
import type { Values } from '../ui/form.tsx';
import { CAPABILITY_NAMES, ListInput } from '../ui/list-input.tsx';
import { readList } from '../ui/list-text.ts';

function readResource({ name, seats, maxJobsPerHour, capabilities }: Values): Body<'POST /resources'> {
  return {
    name: name!.trim(),
    seats: seats ? Number(seats) : null,
    maxJobsPerHour: maxJobsPerHour ? Number(maxJobsPerHour) : null,
    capabilities: readList(capabilities),
  };
}

export function ResourceDialog({ resource }: { resource?: Resource }): ReactNode {
  const api = useApi();
  const limit = { type: 'number', min: 1, placeholder: 'No limit' } as const;
  return (
    <FormDialog
      trigger={
        resource ? (
          <QuietButton size="1" aria-label={`Edit ${resource.name}`}>
            Edit
          </QuietButton>
        ) : (
          <QuietButton>New resource</QuietButton>
        )
      }
      title={resource ? `Edit ${resource.name}` : 'New shared resource'}
      description="Its limits count the jobs of these capabilities on all clients together."
      submitLabel={resource ? 'Save' : 'Create resource'}
      onSubmit={async (values) => {
        const { capabilities, ...fields } = readResource(values);
        if (!resource) return void (await api('POST /resources', { body: { ...fields, capabilities } }));
        await saveEdits(api, 'PATCH /resources/{id}', {
          params: { id: resource.id },
          body: {
            ...changedFields(resource, fields),
            ...changedEntries('Capabilities', resource.capabilities, capabilities),
          },
        });
      }}
    >
      <TextInput
        label="Name"
        name="name"
        required
        defaultValue={resource?.name}
        hint="The system that they share, such as “Tax portal”."
      />
      <div className="pair">
        <TextInput
          label="Seats"
          name="seats"
          max={LIMITS.concurrentJobs}
          defaultValue={resource?.seats ?? ''}
          hint="Jobs at a time."
          {...limit}
        />
        <TextInput
          label="Jobs per hour"
          name="maxJobsPerHour"
          max={LIMITS.jobsPerHour}
          defaultValue={resource?.maxJobsPerHour ?? ''}
          {...limit}
        />
      </div>
      <ListInput
        label="Capabilities"
        name="capabilities"
        initial={resource?.capabilities}
        known={CAPABILITY_NAMES}
        hint="Each can be tied to one resource only."
      />
    </FormDialog>
  );
}
