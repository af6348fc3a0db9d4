import { LIMITS } from '@karma-rpa/protocol/limits';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks.ts';
import { QuietButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { TextInput } from '../ui/fields.tsx';

interface PauseProps {
  name: string;
  paused: boolean;
  /** Without it, `name` is a pool's label. */
  clientId?: string;
}

const WORDS = {
  client: {
    pause: 'Its running jobs finish, and no new one starts. It raises no offline alert meanwhile.',
    resume: 'It takes jobs again, queued ones first, unless one of its pools is paused too.',
  },
  pool: {
    pause:
      'Every client with this label finishes its running jobs and starts no new one, also for a job that names it or another of its pools. None raises an offline alert meanwhile.',
    resume: 'Its clients take jobs again, except those that are paused by themselves or with another pool.',
  },
};

/** Pauses or resumes a client or a pool. */
export function PauseButton({ name, paused, clientId }: PauseProps): ReactNode {
  const isPool = clientId === undefined;
  const api = useApi();
  const [verb, kind] = [paused ? 'Resume' : 'Pause', isPool ? 'pool' : 'client'] as const;
  return (
    <FormDialog
      trigger={
        <QuietButton size={isPool ? '1' : undefined} aria-label={isPool ? `${verb} ${name}` : undefined}>
          {verb}
        </QuietButton>
      }
      title={`${verb} ${name}?`}
      description={WORDS[kind][paused ? 'resume' : 'pause']}
      submitLabel={`${verb} ${kind}`}
      onSubmit={async ({ pauseNote }) => {
        const body = { paused: !paused, pauseNote: pauseNote?.trim() || undefined };
        if (isPool) await api('PATCH /pools/{label}', { params: { label: name }, body });
        else await api('PATCH /clients/{id}', { params: { id: clientId }, body });
      }}
    >
      {!paused && (
        <TextInput
          label="Note"
          name="pauseNote"
          maxLength={LIMITS.pauseNoteLength}
          hint="Optional. Other members see it, and so do callers who are refused."
        />
      )}
    </FormDialog>
  );
}
