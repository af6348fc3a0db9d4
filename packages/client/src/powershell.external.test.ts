// These scripts are meant for Windows PowerShell. Here PowerShell 7 runs them, with Windows' own parts stood in for.
import { tool } from '@karma-rpa/testkit';
import { windowsProcesses } from './processes/process-table.ts';
import { powerShellAt } from './powershell.ts';
import { dpapi } from './state/identity.ts';

const pwsh = (script, input) => powerShellAt(tool('pwsh'))(script, input);

test('the process listing gives pid, parent and start time', async () => {
  const standIn =
    'function Get-CimInstance { [pscustomobject]@{ ProcessId = 0; ParentProcessId = 0; CreationDate = $null }; ' +
    "[pscustomobject]@{ ProcessId = 412; ParentProcessId = 8; CreationDate = [datetime]'2026-01-02T03:04:05.678Z' } }; ";

  expect(await windowsProcesses((script) => pwsh(standIn + script))).toEqual([
    { pid: 412, parent: 8, started: Date.parse('2026-01-02T03:04:05.678Z') },
  ]);
});

test.each(['Protect', 'Unprotect'])(
  '%s takes the secret from stdin as far as the call that only Windows has',
  async (action) => {
    const error = await dpapi(action, btoa('secret'), pwsh).catch((failure) => failure);
    expect(error.stderr).toMatch(new RegExp(`calling "${action}" with "3" argument[^]*platform`));
    expect(error.cmd).not.toContain(btoa('secret'));
  },
);
