/** Uploads a file as a machine does. The answer has the shape of `Api.call`'s. */
export async function upload(url, { credentials: { clientId, credential } }, jobId, name, body) {
  const response = await fetch(
    `${url}/api/rpa/clients/${clientId}/files?${new URLSearchParams({ jobId, name })}`,
    {
      method: 'POST',
      headers: { authorization: `Bearer ${credential}` },
      body,
      duplex: 'half',
    },
  );
  const text = await response.text();
  return { ...JSON.parse(text), status: response.status, headers: response.headers, text };
}

/** A machine with a job that runs until the test finishes it. */
export async function runningJob(workspace, options) {
  const machine = await workspace.machine(options);
  const { jobId } = await workspace.caller().dispatchJob({ clientId: machine.clientId, capability: 'hold' });
  return {
    machine,
    jobId,
    report: (fields) => machine.socket.emitWithAck('rpa:job:progress', { jobId, ...fields }),
    attach: (name, body) => upload(workspace.stack.url, machine, jobId, name, body),
  };
}

/** Every stored line of the job, and its latest progress. */
export async function readLog(api, jobId) {
  const lines = [];
  for (let cursor = 0; ;) {
    const page = await api.ok('GET', `/jobs/${jobId}/progress?cursor=${cursor}`);
    lines.push(...page.lines);
    if (!page.hasMore) return { lines, texts: lines.map(({ text }) => text), progress: page.progress };
    cursor = page.cursor;
  }
}

export function fetchFile({ url, apiKey }, jobId, fileId, query = '') {
  return fetch(`${url}/api/rpa/jobs/${jobId}/files/${fileId}${query}`, {
    headers: { authorization: `Bearer ${apiKey}` },
  });
}

export const numbered = (count, from = 1) => Array.from({ length: count }, (_, at) => `line ${from + at}`);

/** Fetches a job's file as a machine does. */
export function fetchInput(url, { credentials: { clientId, credential } }, jobId, fileId, offset = 0) {
  return fetch(`${url}/api/rpa/clients/${clientId}/files/${fileId}?jobId=${jobId}&offset=${offset}`, {
    headers: { authorization: `Bearer ${credential}` },
  });
}
