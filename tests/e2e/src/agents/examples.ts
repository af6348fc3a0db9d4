import { readFileSync } from 'node:fs';

/** The code block or table after `<!-- example: name -->` in a docs page, with each `{placeholder}` filled in. */
export function example(page, name, values = {}) {
  const [, after] = readFileSync(`docs/${page}.md`, 'utf8').split(`<!-- example: ${name} -->\n\n`);
  const [, code, table] = /^(?:```\w+\n(.*?)\n```|(.*?)\n\n)/s.exec(after);
  return (code ?? table).replace(/\{(\w+)\}/g, (written, key) => values[key] ?? written);
}

/** Sends an `http` example, and returns its answer's data. */
export function send(api, text) {
  const [, method, path, body] = /^(\w+) \/api\/rpa(\S+)\n\n(.*)$/s.exec(text);
  return api.ok(method, path, body);
}

export const SUBMIT_ORDER = JSON.parse(example('input-schemas', 'capability'));

/** A machine with the docs' capability. */
export function orderMachine(workspace, options = {}) {
  return workspace.machine({
    capabilities: [SUBMIT_ORDER],
    onJob(job, machine) {
      job.ack({ accepted: true });
      machine.socket.emit('rpa:job:result', {
        jobId: job.jobId,
        success: true,
        output: { orderNumber: 4711 },
      });
    },
    ...options,
  });
}

/** What a machine receives from now on, before any parser has rounded it. */
export function wiretap(machine) {
  const packets = [];
  machine.socket.io.engine.on('message', (text) => packets.push(text));
  return () => packets.join('\n');
}
