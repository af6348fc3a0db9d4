import type { Job, JobFile } from '@karma-rpa/api';
import { DownloadIcon } from '@radix-ui/react-icons';
import { useQuery } from '@tanstack/react-query';
import { useCallback, useState, type ReactNode } from 'react';
import { useChange } from '../api/change.ts';
import { download } from '../api/client.ts';
import { useLive } from '../api/hooks.ts';
import { QuietButton } from '../ui/button.tsx';
import { ChangeState } from '../ui/change-state.tsx';
import { formatBytes } from '../ui/format.ts';
import { Section } from '../ui/page.tsx';
import { saveAs } from '../ui/save.ts';
import { hasFailed, Loaded, Notice } from '../ui/states.tsx';
import { useWorkspace } from '../workspace.ts';
import type { InputFiles } from './files-field.tsx';
import { mayReportMore } from './progress.tsx';

/** A larger image is fetched only when it is asked for. */
const SHOWN_AT_ONCE_BYTES = 5 * 1024 * 1024;

function Picture({ blob, name }: { blob: Blob; name: string }): ReactNode {
  const [isBroken, setBroken] = useState(false);
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = (image.src = URL.createObjectURL(blob));
      return () => URL.revokeObjectURL(url);
    },
    [blob],
  );
  if (isBroken) return <p className="hint">This image cannot be shown.</p>;
  return <img ref={show} alt={name} onError={() => setBroken(true)} />;
}

function FileRow({ jobId, file }: { jobId: string; file: InputFiles[number] & Partial<JobFile> }): ReactNode {
  const { fileId, name, bytes, contentType } = file;
  const workspaceId = useWorkspace().id;
  const load = (signal?: AbortSignal): Promise<Blob> =>
    download(workspaceId, 'GET /jobs/{id}/files/{fileId}', { params: { id: jobId, fileId }, signal });
  const isImage = contentType?.startsWith('image/') ?? false;
  const [isWanted, setWanted] = useState(bytes <= SHOWN_AT_ONCE_BYTES);
  const image = useQuery({
    queryKey: ['file', fileId],
    queryFn: ({ signal }) => load(signal),
    enabled: isImage && isWanted,
    staleTime: 'static',
    gcTime: 0,
  });
  const saving = useChange(`Download ${name}`, async () => saveAs(name, image.data ?? (await load())));
  return (
    <li className="stack">
      <div className="heading">
        <div>
          <bdi>{name}</bdi> <span className="hint">{formatBytes(bytes)}</span>
        </div>
        <div className="row">
          {isImage && !isWanted && <QuietButton onClick={() => setWanted(true)}>Show</QuietButton>}
          <QuietButton
            aria-label={`Download ${name}`}
            loading={saving.isPending}
            onClick={() => saving.mutate()}
          >
            <DownloadIcon aria-hidden /> Download
          </QuietButton>
        </div>
      </div>
      <ChangeState change={saving} isRepeatable />
      {image.error && (
        <Notice tone="warn" title="The image could not be loaded">
          <QuietButton onClick={() => void image.refetch()}>Try again</QuietButton>
        </Notice>
      )}
      {image.data && <Picture blob={image.data} name={name} />}
    </li>
  );
}

/** Nothing, for a job that has returned none. */
function ReturnedFiles({ job }: { job: Job }): ReactNode {
  const isLive = mayReportMore(job);
  const query = useLive('GET /jobs/{id}/files', {
    params: { id: job.jobId },
    version: [isLive, job.lateResult?.receivedAt].join(),
    until: () => !isLive,
    keepPrevious: true,
  });
  if (!query.data?.items.length && !query.data?.refused.length && !hasFailed(query)) return null;
  return (
    <Section title={job.inputFiles.length > 0 ? 'Returned files' : 'Files'}>
      <Loaded query={query}>
        {({ items, refused }) => (
          <>
            {refused.length > 0 && (
              <Notice tone="warn" title="Not stored, because the workspace’s files have filled their quota">
                {refused.map((name) => (
                  <div key={name}>
                    <bdi>{name}</bdi>
                  </div>
                ))}
              </Notice>
            )}
            {items.length > 0 && (
              <ul className="job-files stack">
                {items.map((file) => (
                  <FileRow key={file.fileId} jobId={job.jobId} file={file} />
                ))}
              </ul>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}

export function JobFiles({ job }: { job: Job }): ReactNode {
  return (
    <>
      {job.inputFiles.length > 0 && (
        <Section title="Input files">
          <ul className="job-files stack">
            {job.inputFiles.map((file) => (
              <FileRow key={file.fileId} jobId={job.jobId} file={file} />
            ))}
          </ul>
        </Section>
      )}
      <ReturnedFiles job={job} />
    </>
  );
}
