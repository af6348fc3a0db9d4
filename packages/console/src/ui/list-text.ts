// A list of names as people type or paste it. A name that holds a separator stands in quotes, as in CSV.
const ENTRY = /\s*"((?:[^"]|"")*)" *(?=[,;\t\r\n]|$)|[^,;\t\r\n]+/g;

export function readList(text = ''): string[] {
  const names = [...text.matchAll(ENTRY)].map(
    ([plain, quoted]) => quoted?.replaceAll('""', '"') ?? plain.trim(),
  );
  return [...new Set(names.filter(Boolean))];
}

export function writeList(names: string[]): string {
  const quote = (name: string): string =>
    /[,;\t\r\n"]/.test(name) || name !== name.trim() ? `"${name.replaceAll('"', '""')}"` : name;
  return names.map(quote).join(', ');
}
