import type { Data } from '@karma-rpa/api';
import { SECRET_OVERLAP_SECONDS } from '@karma-rpa/protocol/callbacks';
import type { ReactNode } from 'react';
import { useChange } from '../api/change.ts';
import { useApi } from '../api/hooks.ts';
import { QuietButton } from '../ui/button.tsx';
import { ChangeState } from '../ui/change-state.tsx';
import { CopyLine } from '../ui/copy.tsx';
import { CloseButton, FormDialog, useOpenDialog, type FollowUp } from '../ui/dialog.tsx';
import { SelectInput } from '../ui/fields.tsx';
import { formatMoment } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';

const OVERLAPS: [string, string][] = [
  ['0', 'No longer'],
  ['3600', '1 hour'],
  [String(SECRET_OVERLAP_SECONDS.byDefault), '1 day'],
  [String(SECRET_OVERLAP_SECONDS.max), '7 days'],
];

function shown({ signingSecret, overlapUntil }: Data<'GET /callback-secret'>): FollowUp {
  const overlap = overlapUntil ? ` An earlier one signs too, until ${formatMoment(overlapUntil)}.` : '';
  return {
    title: 'Signing secret',
    description: `Give it to the programs that receive callbacks.${overlap}`,
    children: (
      <>
        <CopyLine label="Signing secret" text={signingSecret} />
        <div className="row end">
          <CloseButton>Done</CloseButton>
        </div>
      </>
    ),
  };
}

export function CallbackSecret(): ReactNode {
  const [api, openDialog] = [useApi(), useOpenDialog()];
  const reveal = useChange('Show secret', () => api('GET /callback-secret', {}));
  return (
    <Section
      title="Callbacks"
      hint="A job, a batch or a schedule can name a callback URL, which is sent the outcome. One secret signs them all."
    >
      <ChangeState change={reveal} isRepeatable />
      <div className="row">
        <QuietButton
          aria-haspopup="dialog"
          aria-busy={reveal.isPending}
          onClick={() =>
            reveal.isPending || reveal.mutate(undefined, { onSuccess: (secret) => openDialog(shown(secret)) })
          }
        >
          Show secret
        </QuietButton>
        <FormDialog
          trigger={<QuietButton>Rotate secret</QuietButton>}
          title="Rotate the signing secret?"
          description="Callbacks carry both signatures for a while. Every receiver needs the new secret by then."
          submitLabel="Rotate"
          onSubmit={async ({ overlapSeconds }) =>
            shown(
              await api('POST /callback-secret/rotate', { body: { overlapSeconds: Number(overlapSeconds) } }),
            )
          }
        >
          <SelectInput
            label="The present secret signs for"
            name="overlapSeconds"
            options={OVERLAPS}
            defaultValue={SECRET_OVERLAP_SECONDS.byDefault}
          />
        </FormDialog>
      </div>
    </Section>
  );
}
