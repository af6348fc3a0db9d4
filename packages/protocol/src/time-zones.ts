/** `Intl` takes these for places that few would expect: BST is Dhaka, and EST is Panama, which has no summer time. */
const ABBREVIATION = /^(?!GMT|UCT|[CEMW]ET)[a-z]{2}T$/i;

/** Whether this names a zone, such as `Europe/Berlin`. An offset does not, since it follows no change of the clocks. */
export function isTimeZone(name: string): boolean {
  if (ABBREVIATION.test(name)) return false;
  try {
    return /^[a-z]/i.test(name) && Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}

/** That of this machine or browser. */
export function localTimeZone(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone;
}
