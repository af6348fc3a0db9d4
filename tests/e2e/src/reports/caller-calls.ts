/** Uploads a file as a caller does. The answer has the shape of `Api.call`'s. */
export async function uploadInput({ url, apiKey }, name, body, query = {}) {
  const response = await fetch(`${url}/api/rpa/files?${new URLSearchParams({ name, ...query })}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${apiKey}` },
    body,
    duplex: 'half',
  });
  const text = await response.text();
  return { ...JSON.parse(text), status: response.status, headers: response.headers, text };
}

/** The `fileIds` for these contents by name. */
export function uploadInputs(api, files) {
  const upload = async ([name, body]) => (await uploadInput(api, name, body)).data.fileId;
  return Promise.all(Object.entries(files).map(upload));
}

/** Their bodies are no JSON, so they have tests of their own. */
export const INPUT_FILE_ROUTES = [
  { method: 'POST', path: '/files', needs: 'write' },
  { method: 'GET', path: '/clients/:client/files/:file', needs: 'a credential' },
];
