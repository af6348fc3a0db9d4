import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { withQuery } from '../links.ts';
import { Notice } from '../ui/states.tsx';

export function SharedName({ name }: { name: string }): ReactNode {
  return (
    <Notice tone="warn" title="Another client has this name too">
      They are easy to mix up, and commands need their ids. Rename{' '}
      <Link to={withQuery('/clients', { search: name })}>one of them</Link>.
    </Notice>
  );
}
