import type { Definition } from '@karma-rpa/api';
import type { ReactNode } from 'react';
import { Disclosure } from '../ui/disclosure.tsx';
import { JsonView } from '../ui/json-view.tsx';

export function Revision({ revision }: { revision: string }): ReactNode {
  return (
    <p className="hint" title="The machine’s name for the command or code behind the capability">
      Revision <code>{revision}</code>
    </p>
  );
}

/** All that an approval covers. */
export function DefinitionView({ description, revision, inputSchema }: Definition): ReactNode {
  return (
    <div className="stack close">
      {description ? <p>{description}</p> : <p className="hint">No description.</p>}
      {revision && <Revision revision={revision} />}
      {inputSchema ? (
        <Disclosure summary="Input schema">
          <JsonView label="Schema" json={inputSchema.text} />
        </Disclosure>
      ) : (
        <p className="hint">No input schema.</p>
      )}
    </div>
  );
}

/** The same on every page, whatever else is published. */
export const versionName = ({ definitionHash }: { definitionHash: string }): string =>
  `Version ${definitionHash.slice(0, 7)}`;
