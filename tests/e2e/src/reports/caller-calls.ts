/** Uploads a file as a caller does. The answer has the shape of `Api.call`'s. */
export async function uploadInput({ url, apiKey }, name, body, query = {}) {
  const response = await fetch(`${url}/api/rpa/files?${new URLSearchParams({ name, ...query })}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${apiKey}` },
    body,
    duplex: 'half',
  });
  return { ...(await response.json()), status: response.status };
}

/** The `fileIds` for these contents by name. */
export function uploadInputs(api, files) {
  const upload = async ([name, body]) => (await uploadInput(api, name, body)).data.fileId;
  return Promise.all(Object.entries(files).map(upload));
}
