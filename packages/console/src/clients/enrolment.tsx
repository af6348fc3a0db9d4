import type { ClientDetail, Registration } from '@karma-rpa/api';
import { FIRST_CAPABILITY } from '@karma-rpa/protocol/setup-lines';
import { PlusIcon } from '@radix-ui/react-icons';
import { Button, Dialog } from '@radix-ui/themes';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useChange } from '../api/change.ts';
import { useApi, useLive } from '../api/hooks.ts';
import { LabelsInput } from '../pools/labels.tsx';
import { ChangeState } from '../ui/change-state.tsx';
import { CloseButton, FormDialog, type FollowUp } from '../ui/dialog.tsx';
import { TextInput } from '../ui/fields.tsx';
import { plural } from '../ui/format.ts';
import { readList } from '../ui/list-text.ts';
import { hasFailed, Notice } from '../ui/states.tsx';
import { useNow } from '../ui/time.tsx';
import { FirstJob } from './first-job.tsx';
import { SetupLine } from './setup-line.tsx';
import { SharedName } from './shared-name.tsx';

function EnrolledNotice({ client }: { client: ClientDetail }): ReactNode {
  if (client.status === 'revoked') return <Notice tone="bad" title="This client has been revoked" />;
  if (!client.online) {
    return (
      <Notice tone="busy" title="The machine has enrolled">
        It comes online in a moment. If it does not, <code>karma-rpa-client status</code> on the machine says
        why.
      </Notice>
    );
  }
  const first = client.capabilities.find(
    ({ name, approved, decidedBy }) => name === FIRST_CAPABILITY && (approved || decidedBy === 'default'),
  );
  return (
    <>
      <Notice tone="good" title="The machine is online">
        It publishes {plural(client.capabilityCount, 'capability', 'capabilities')}. Open the client to review
        what it may do.
      </Notice>
      {first && <FirstJob clientId={client.id} capability={first} />}
    </>
  );
}

function Enrolment({ first }: { first: Registration }): ReactNode {
  const api = useApi();
  const [{ id, registrationToken, registrationTokenExpiresAt }, setRegistration] = useState(first);
  const renew = useChange('Get a new token', async () =>
    setRegistration(await api('POST /clients/{id}/reissue', { params: { id } })),
  );
  // The version keeps out what was known of the client before this token.
  const query = useLive('GET /clients/{id}', {
    params: { id },
    everyMs: 1000,
    version: registrationTokenExpiresAt,
  });
  const client = query.data;
  const seconds = Math.ceil((Date.parse(registrationTokenExpiresAt) - useNow(500)) / 1000);

  let progress: ReactNode;
  if (client && client.status !== 'pending') progress = <EnrolledNotice client={client} />;
  else if (seconds <= 0) {
    progress = (
      <Notice tone="warn" title="The token has expired">
        <Button loading={renew.isPending} onClick={() => renew.mutate()}>
          Get a new token
        </Button>
      </Notice>
    );
  } else {
    progress = (
      <>
        <SetupLine grant={{ clientId: id, registrationToken }} />
        <p className="hint">
          The token expires in{' '}
          <b role="timer">
            {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
          </b>
          .
        </p>
        {hasFailed(query) ? (
          <Notice tone="warn" title="The console cannot tell whether the machine has enrolled">
            {query.error?.message}
          </Notice>
        ) : (
          <Notice tone="busy" title="Waiting for the machine" />
        )}
      </>
    );
  }

  return (
    <>
      {first.nameShared && <SharedName name={first.name} />}
      {progress}
      <ChangeState change={renew} />
      <div className="row end">
        <CloseButton>Close</CloseButton>
        <Dialog.Close>
          <Button asChild variant="soft">
            <Link to={`/clients/${id}`}>Open client</Link>
          </Button>
        </Dialog.Close>
      </div>
    </>
  );
}

export function enrolment(registration: Registration): FollowUp {
  return {
    title: `Enrol ${registration.name}`,
    description:
      'One line downloads the client, enrols it and keeps it running. Run it on the machine, as the user who does the work. Its token works once, and is shown only here.',
    children: <Enrolment first={registration} />,
  };
}

export function AddClient(): ReactNode {
  const api = useApi();
  return (
    <FormDialog
      trigger={
        <Button>
          <PlusIcon aria-hidden /> Add client
        </Button>
      }
      title="Add a client"
      description="Next you get one line to paste on the machine."
      submitLabel="Create client"
      onSubmit={async ({ name, labels }, idempotencyKey) =>
        enrolment(
          await api('POST /clients', {
            body: { name: name!.trim(), labels: readList(labels), idempotencyKey },
          }),
        )
      }
    >
      <TextInput
        label="Name"
        name="name"
        required
        hint="Say what the machine can reach, such as “Warehouse ERP”."
      />
      <LabelsInput />
      <p className="hint">
        Many machines, or a golden image? <Link to="/settings/enrolment">Use an enrolment key</Link>, and each
        adds itself.
      </p>
    </FormDialog>
  );
}
