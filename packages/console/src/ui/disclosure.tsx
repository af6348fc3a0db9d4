import { useState, type ReactNode } from 'react';

interface DisclosureProps {
  summary: string;
  /** Opens it on turning true. */
  open?: boolean;
  children: ReactNode;
}

/** Renders its content only while open, since a client can publish 500 schemas. */
export function Disclosure({ summary, open, children }: DisclosureProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}
