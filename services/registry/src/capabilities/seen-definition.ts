// An approval is for the definition that the admin saw.
import { Fault } from '@karma-rpa/runtime';

const NAMED_DEFINITIONS = 3;

export function definitionChanged(): Fault {
  const message =
    'The machine no longer publishes the definition that you saw, so nothing was approved. Look at it again.';
  return new Fault('conflict', 'definition_changed', message);
}

/** What an approval that names no definition means. One odd machine must not get its own approved with the others'. */
export function onlyDefinition(
  publishedHashes: string[],
  advice = 'Look at them, and approve each by its hash, or any version',
): string | undefined {
  const { length } = publishedHashes;
  if (length <= 1) return publishedHashes[0];
  const named =
    publishedHashes.slice(0, NAMED_DEFINITIONS).join(', ') + (length > NAMED_DEFINITIONS ? ', …' : '');
  const message = `The clients publish ${length} definitions of this capability, so nothing was approved. ${advice}: ${named}`;
  throw new Fault('conflict', 'definition_ambiguous', message);
}
