import { LIMITS } from './limits.ts';
import { cleanText } from './text.ts';

/** The nearest name that a job's file may have: no path, and nothing that could hide its extension. */
export function cleanFileName(name: string): string {
  const cleaned = cleanText(name, LIMITS.nameLength).replace(
    /[/\\\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    '_',
  );
  return /^[.\s]*$/.test(cleaned) ? '_' : cleaned;
}

/** What most file systems allow a name, in UTF-8. */
const MAX_NAME_BYTES = 255;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) *(?:\.|$)/i;

/**
 * Why a job cannot bring a file of this name, as words that follow "The name". A script looks for the name that its
 * caller gave, so one that some system would respell is refused for all of them.
 */
export function findNameFlaw(name: string): string | undefined {
  if (/^[.\s]*$/.test(name)) return 'must have more than dots and spaces';
  if ([...name].length > LIMITS.nameLength || new TextEncoder().encode(name).length > MAX_NAME_BYTES)
    return `must be ${LIMITS.nameLength} characters and ${MAX_NAME_BYTES} bytes at most`;
  if (cleanFileName(name) !== name) return 'must have no slash or control character';
  if (/[<>:"|?*]/.test(name)) return 'must have none of < > : " | ? *, which Windows does not allow';
  if (/[. ]$/.test(name)) return 'must not end in a dot or a space, which Windows would drop';
  return WINDOWS_DEVICE.test(name)
    ? 'must not be that of a device on Windows, such as NUL or COM1'
    : undefined;
}

/** Why these files cannot lie in one folder on every machine, in a sentence. */
export function findNamesFlaw(names: string[]): string | undefined {
  if (names.length > LIMITS.filesPerJob) return `A job brings ${LIMITS.filesPerJob} files at most.`;
  const seen = new Set<string>();
  for (const name of names) {
    const flaw = findNameFlaw(name);
    if (flaw) return `The file name ${JSON.stringify(cleanText(name, LIMITS.nameLength))} ${flaw}.`;
    // Windows and macOS ignore letter case, and macOS how an accent is encoded.
    const folded = name.toLowerCase().toUpperCase().normalize();
    if (seen.has(folded))
      return `Two files are named ${JSON.stringify(name)}. Their names must differ by more than letter case.`;
    seen.add(folded);
  }
  return undefined;
}
