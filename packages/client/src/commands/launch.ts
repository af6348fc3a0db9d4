import { spawnSync, type ChildProcess, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, openSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { join, resolve } from 'node:path';
import spawn from 'cross-spawn';
import { unicodeEscape } from '../text.ts';
import { environmentOf, needsUtf8PowerShell } from './environment.ts';
import { locateProgram } from './program.ts';
import type { Command } from './settings.ts';

export interface Launched {
  child: ChildProcess;
  stdout: Socket;
  stderr: Socket;
  /** Its path, where stdout is a named pipe. */
  stdoutPipe?: string;
  outputFile: string;
}

/** Switches the command's own hidden console to UTF-8. chcp would swallow the input. */
const IN_UTF8_CONSOLE = '@"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul 2>nul\r\n@%*\r\n';

/** The same JSON on one line and in ASCII, which reads alike in every code page. No string holds a raw line break. */
function asciiLine(json: string): string {
  return `${json.replace(/[\r\n][ \t\r\n]*/g, '').replace(/[\u007f-\uffff]/g, unicodeEscape)}\n`;
}

function argvOf(command: Command, folder: string): string[] {
  const argv = [locateProgram(command), ...command.command.slice(1)];
  if (process.platform !== 'win32' || !needsUtf8PowerShell(command)) return argv;
  // cmd.exe leaves a network folder for another, and cannot pass on a quote or a line break.
  if (resolve(command.cwd ?? '.').startsWith('\\\\') || argv.some((word) => /["\r\n]/.test(word)))
    return argv;
  const wrapper = join(folder, 'utf8.cmd');
  writeFileSync(wrapper, IN_UTF8_CONSOLE);
  return [wrapper, ...argv];
}

/**
 * Node's pipes are sockets, which Linux does not open as /dev/stdout. A file would be emptied by each such open,
 * so these are named pipes. Where they cannot be made, a command still runs with Node's.
 */
function makeNamedPipes(folder: string): string[] | undefined {
  if (process.platform !== 'linux') return undefined;
  const pipes = ['stdout', 'stderr'].map((name) => join(folder, name));
  const env = { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` };
  return spawnSync('mkfifo', pipes, { env, stdio: 'ignore' }).status === 0 ? pipes : undefined;
}

/** Starts the command, with its input and output files in `folder`. If it rejects, nothing was started. */
export async function launch(
  command: Command,
  inputJson: string,
  variables: NodeJS.ProcessEnv,
  folder: string,
): Promise<Launched> {
  const [program, ...args] = argvOf(command, folder);
  const input = asciiLine(inputJson);
  const [inputFile, outputFile] = [join(folder, 'input.json'), join(folder, 'output.json')];
  writeFileSync(inputFile, input, { mode: 0o600 });

  const pipes = makeNamedPipes(folder);
  const readers: Socket[] = [];
  const theirs: number[] = [];
  try {
    if (pipes) theirs.push(openSync(inputFile, 'r'));
    for (const pipe of pipes ?? []) {
      const fd = openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK);
      readers.push(new Socket({ fd, readable: true, writable: false }));
      theirs.push(openSync(pipe, constants.O_WRONLY));
    }
    // cross-spawn starts a .cmd or .bat through cmd.exe, with the config's arguments escaped.
    const child = spawn(program!, args, {
      cwd: command.cwd,
      env: {
        ...environmentOf(command),
        ...variables,
        KARMA_INPUT_FILE: inputFile,
        KARMA_OUTPUT_FILE: outputFile,
      },
      stdio: (pipes ? theirs : 'pipe') as StdioOptions,
      // A group of its own, or on Windows a hidden console of its own, keeps our Ctrl-C from it.
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    if (child.pid === undefined) throw (await once(child, 'error'))[0];
    // A command need not read its input.
    child.stdin?.on('error', () => undefined).end(input);
    const [stdout = child.stdout as Socket, stderr = child.stderr as Socket] = readers;
    return { child, stdout, stderr, stdoutPipe: pipes?.[0], outputFile };
  } catch (error) {
    for (const reader of readers) reader.destroy();
    throw error;
  } finally {
    for (const fd of theirs) closeSync(fd);
  }
}
