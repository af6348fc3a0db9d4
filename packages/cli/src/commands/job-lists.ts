import type { Query } from '@karma-rpa/api';
import { JOB_STATUSES } from '@karma-rpa/protocol';
import { Option, type Command } from 'commander';
import { wholeNumber } from '../options.ts';
import { remote, type Report } from '../remote/command.ts';
import { addExportOptions, exportTable, type ExportOptions } from '../remote/export.ts';
import { addJobFilter, toJobQuery, type JobFilter } from '../remote/job-filter.ts';
import { reportJobs } from '../remote/job-view.ts';
import type { Api } from '../remote/workspace-api.ts';

interface ListFilter extends JobFilter {
  holdingSlot?: true;
  needsLook?: true;
}

function addListFilter(command: Command): Command {
  return addJobFilter(command, JOB_STATUSES)
    .option('--holding-slot', 'only those that hold a slot')
    .option('--needs-look', 'only those whose outcome is in doubt, and that nobody has checked');
}

async function toQuery(api: Api, filter: ListFilter): Promise<Query<'GET /jobs'>> {
  return { ...(await toJobQuery(api, filter)), holdsSlot: filter.holdingSlot, needsLook: filter.needsLook };
}

async function list(api: Api, options: ListFilter & { limit: number; json?: true }): Promise<Report> {
  const query = await toQuery(api, options);
  const jobs = await api.list('GET /jobs', { query }, options.limit);
  const report = reportJobs(jobs, 'No jobs.');
  if (options.json || jobs.length < options.limit) return report;

  const counted = await api.call('GET /jobs', { query: { ...query, limit: 1, withTotal: true } });
  if (!counted.totalCapped && counted.total! <= jobs.length) return report;
  const total = `${counted.totalCapped ? 'more than ' : ''}${counted.total}`;
  return {
    ...report,
    text: `${report.text}\n\nThe newest ${jobs.length} of ${total} jobs. --limit shows more.`,
  };
}

export function addJobListCommands(jobs: Command): void {
  remote(
    addListFilter(jobs.command('list').description('list or search jobs, newest first')).option(
      '-n, --limit <n>',
      'how many',
      wholeNumber(1, 100_000),
      20,
    ),
    [
      'jobs list --search po-4711',
      'jobs list --client "Front desk" --status failed',
      'jobs list --pool purchasing --status queued',
      'jobs list --holding-slot',
    ],
    list,
  );

  remote(
    addExportOptions(
      addListFilter(jobs.command('export').description('write a list of jobs as CSV or XLSX')),
    ).addOption(new Option('--separator <character>', 'of a CSV (default: ",")').choices([',', ';'])),
    ['jobs export --status failed --since 24h --output failed.xlsx'],
    async (api, options: ListFilter & ExportOptions & { separator?: ',' | ';' }) => {
      const query = { ...(await toQuery(api, options)), separator: options.separator };
      return exportTable(options, (format, signal) =>
        api.download('GET /job-export', { query: { ...query, format }, signal }),
      );
    },
  );
}
