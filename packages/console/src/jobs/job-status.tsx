import type { Job } from '@karma-rpa/api';
import type { ReactNode } from 'react';
import { Status } from '../ui/states.tsx';
import { STATUSES } from './wording.ts';

export function JobStatus({ job }: { job: Job }): ReactNode {
  const { tone, label } = STATUSES[job.status];
  return <Status tone={tone}>{label}</Status>;
}
