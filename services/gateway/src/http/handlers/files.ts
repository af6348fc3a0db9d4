import { LIMITS } from '@karma-rpa/protocol';
import { invalidRequest } from '@karma-rpa/runtime';
import type { Backends } from '../../backends.ts';
import { storeFile } from '../../files/upload.ts';
import { Failed } from '../errors.ts';
import type { Handlers } from '../handler.ts';

export const FILE_TOO_LARGE = new Failed(
  413,
  'too_large',
  `The file is over the limit of ${LIMITS.fileBytes} bytes.`,
);

export function fileHandlers({ intake }: Backends): Handlers<'files'> {
  return {
    async 'POST /files'({ query: { name, sha256 = '' }, upload, caller }) {
      const { declaredBytes, content } = upload!;
      if (declaredBytes > LIMITS.fileBytes) return FILE_TOO_LARGE;
      const target = {
        begin: () => intake.beginInputUpload({ name, sha256, declaredBytes }, caller),
        sha256,
        mismatch: () => invalidRequest('The bytes that arrived have another sha256.'),
      };
      return (await storeFile(intake, target, content, caller)) ?? FILE_TOO_LARGE;
    },
  };
}
