import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { poolMembersLink } from '../links.ts';
import { ListInput, POOL_NAMES } from '../ui/list-input.tsx';

/** Each leads to its pool's members. Past `max` they are only counted. */
export function Labels({ labels, max = Infinity }: { labels: string[]; max?: number }): ReactNode {
  return (
    <>
      {labels.slice(0, max).map((label) => (
        <Link key={label} to={poolMembersLink(label)} className="tag plain label" title={`The pool ${label}`}>
          {label}
        </Link>
      ))}
      {labels.length > max && (
        <span className="hint" title={labels.slice(max).join(', ')}>
          +{labels.length - max}
        </span>
      )}
    </>
  );
}

export function LabelsInput({ labels }: { labels?: string[] }): ReactNode {
  return (
    <ListInput
      label="Labels"
      name="labels"
      initial={labels}
      known={POOL_NAMES}
      hint="Clients that share a label form a pool. Letter case counts."
    />
  );
}
