import yoctoSpinner from 'yocto-spinner';
import type { CommandError } from '../exit.ts';
import { reportError } from './failures.ts';

/**
 * Keeps a line of status on a terminal for as long as `work` takes, which may reword it. Ctrl-C meanwhile ends the
 * command with `stopped`.
 */
export async function whileShowing<Result>(
  text: string,
  stopped: CommandError,
  asJson: boolean,
  work: (show: (text: string) => void) => Promise<Result>,
): Promise<Result> {
  const spinner = yoctoSpinner({ text, handleSignals: false });
  const interrupt = (): void => {
    spinner.stop();
    reportError(stopped, asJson);
    process.exit();
  };
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  if (process.stderr.isTTY) spinner.start();
  try {
    return await work((next) => next !== spinner.text && (spinner.text = next));
  } finally {
    spinner.stop();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}
