import { Option, type Command } from 'commander';
import { DEFAULT_DIR } from '../stack/stack-file.ts';
import { Api } from './api.ts';
import { CommandError } from '../exit.ts';
import { findTarget, type Target } from './target.ts';
import { fields, printableJson } from './terminal.ts';

export interface Report {
  json: string;
  /** For people. It must be built with terminal.ts. */
  text: string;
  exitCode?: number;
}

interface CommonOptions extends Partial<Target> {
  dir: string;
  json?: true;
}

export function reportError(error: CommandError, asJson: boolean): void {
  const { reason, message, details, exitCode } = error;
  if (asJson)
    console.log(printableJson(JSON.stringify({ success: false, error: message, reason, ...details })));
  else console.error(fields({ Error: message, Reason: reason }));
  process.exitCode = exitCode;
}

function targetOf(command: Command): Target {
  const options = command.opts<CommonOptions>();
  // --dir names a server as much as --url does, so it too outranks the environment.
  const isOutranked = (name: string): boolean =>
    command.getOptionValueSource('dir') === 'cli' && command.getOptionValueSource(name) === 'env';
  const given = (name: keyof Target): string | undefined => (isOutranked(name) ? undefined : options[name]);
  return findTarget({ url: given('url'), apiKey: given('apiKey') }, options.dir);
}

/** Completes a command that calls the API: the common options, the examples, the output and the exit code. */
export function remote<Options, Arguments extends unknown[]>(
  command: Command,
  examples: string[],
  work: (api: Api, options: Options, ...args: Arguments) => Promise<Report>,
): void {
  command
    .option('--json', 'print JSON')
    .addOption(new Option('--url <url>', "a gateway's URL").env('KARMA_URL'))
    .addOption(new Option('--api-key <key>', 'an API key').env('KARMA_API_KEY'))
    .option('--dir <dir>', 'take the URL and key from the local stack in this folder', DEFAULT_DIR)
    .addHelpText('after', `\nExamples:\n${examples.map((line) => `  karma-rpa ${line}`).join('\n')}`)
    .action(async () => {
      const options = command.opts<Options & CommonOptions>();
      try {
        const report = await work(
          new Api(targetOf(command)),
          options,
          ...(command.processedArgs as Arguments),
        );
        console.log(options.json ? printableJson(report.json) : report.text);
        process.exitCode = report.exitCode;
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        reportError(error, options.json ?? false);
      }
    });
}
