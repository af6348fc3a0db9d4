import type { ReactNode } from 'react';
import type { Api } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { QuietButton } from './button.tsx';
import { FormDialog } from './dialog.tsx';

interface RemoveProps {
  verb: string;
  name: string;
  consequence: string;
  remove: (api: Api) => Promise<unknown>;
  children?: ReactNode;
}

export function Remove({ verb, name, consequence, remove, children }: RemoveProps): ReactNode {
  const api = useApi();
  return (
    <FormDialog
      trigger={
        <QuietButton size="1" aria-label={`${verb} ${name}`}>
          {verb}
        </QuietButton>
      }
      title={`${verb} ${name}?`}
      description={consequence}
      submitLabel={verb}
      danger
      onSubmit={async () => void (await remove(api))}
    >
      {children}
    </FormDialog>
  );
}
