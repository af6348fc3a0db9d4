import type { IncomingMessage } from 'node:http';
import { asFault, Fault, mayLogFailure } from '@karma-rpa/runtime';
import { createMcpHandler, McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import project from '../../../../package.json' with { type: 'json' };
import { readFile } from './file-tool.ts';
import { findJobs } from './find-tool.ts';
import { cancelJob, checkStatus, dispatchJob } from './job-tools.ts';
import { listCapabilities } from './list-tool.ts';
import { afterFault } from './next.ts';
import { NOTICE, type Answer, type Tool, type ToolContext } from './tool.ts';

const INSTRUCTIONS =
  'Runs automations on machines. Find one with list_capabilities, start it with dispatch_job, and follow it with ' +
  'check_status. cancel_job stops one, find_jobs looks up earlier ones, and read_file reads what one returned. ' +
  `Every answer has "next", which says what to do and whether a retry is safe. ${NOTICE}`;

async function callTool(tool: Tool, args: unknown, context: ToolContext): Promise<CallToolResult> {
  const { requestId } = context.caller;
  const { attachment, ...answer } = await tool.call(args, context).catch((error: unknown): Answer => {
    if (!(error instanceof Fault))
      context.log.error({ err: error, requestId, tool: tool.name }, 'tool failed');
    const fault = asFault(error);
    return { next: afterFault(fault), reason: fault.reason, error: fault.message };
  });
  if (answer.reason !== undefined && !('jobId' in answer)) {
    answer.requestId = requestId;
    if (mayLogFailure())
      context.log.info({ requestId, tool: tool.name, reason: answer.reason }, 'answered with an error');
  }
  return {
    content: [{ type: 'text', text: JSON.stringify(answer) }, ...(attachment ? [attachment] : [])],
    structuredContent: { ...answer },
    // Hosts and models answer an error by trying again, so a job that may have run is never marked as one.
    // After an outage or a fault that second try would lack the key that we made up, and run the job again.
    isError: answer.reason !== undefined && !('jobId' in answer) && !('idempotencyKey' in answer),
  };
}

function createServer(context: ToolContext): McpServer {
  const server = new McpServer(
    { name: 'karma-rpa', title: 'Karma RPA', version: project.version },
    { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  for (const tool of [listCapabilities, dispatchJob, checkStatus, cancelJob, findJobs, readFile]) {
    const { name, title, description, inputSchema, outputSchema, annotations } = tool;
    server.registerTool(name, { title, description, inputSchema, outputSchema, annotations }, (args) =>
      callTool(tool, args, context),
    );
  }
  return server;
}

export async function answerRequest(
  incoming: IncomingMessage,
  context: ToolContext,
  parsedBody: unknown,
): Promise<Response> {
  const headers = incoming.headers as Record<string, string>;
  const request = new Request('http://gateway/mcp', {
    method: 'POST',
    headers,
    signal: context.caller.signal,
  });
  // The tools never change, and an open subscription would hold up a drain.
  const handler = createMcpHandler(() => createServer(context), { maxSubscriptions: 0, keepAliveMs: 0 });
  return handler.fetch(request, { parsedBody });
}
