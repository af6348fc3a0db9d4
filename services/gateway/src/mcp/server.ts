import type { IncomingMessage } from 'node:http';
import { isNestedTooDeeply, LIMITS, parseJson } from '@karma-rpa/protocol';
import { asFault, Fault } from '@karma-rpa/runtime';
import {
  createMcpHandler,
  INVALID_REQUEST,
  McpServer,
  PARSE_ERROR,
  type CallToolResult,
} from '@modelcontextprotocol/server';
import project from '../../../../package.json' with { type: 'json' };
import { cancelJob } from './cancel-tool.ts';
import { checkStatus, dispatchJob } from './job-tools.ts';
import { listCapabilities } from './list-tool.ts';
import { afterFault } from './next.ts';
import { NOTICE, type Answer, type Tool, type ToolContext } from './tool.ts';

const INSTRUCTIONS =
  'Runs automations on machines. Find one with list_capabilities, start it with dispatch_job, and follow it with ' +
  `check_status. cancel_job stops one. Every answer has "next", which says what to do and whether a retry is safe. ${NOTICE}`;

async function callTool(tool: Tool, args: unknown, context: ToolContext): Promise<CallToolResult> {
  const { requestId } = context.caller;
  const answer = await tool.call(args, context).catch((error: unknown): Answer => {
    if (!(error instanceof Fault))
      context.log.error({ err: error, requestId, tool: tool.name }, 'tool failed');
    const fault = asFault(error);
    return { next: afterFault(fault), reason: fault.reason, error: fault.message };
  });
  if (answer.reason !== undefined && !('jobId' in answer)) answer.requestId = requestId;
  return {
    content: [{ type: 'text', text: JSON.stringify(answer) }],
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
  for (const tool of [listCapabilities, dispatchJob, checkStatus, cancelJob]) {
    const { name, title, description, inputSchema, outputSchema, annotations } = tool;
    server.registerTool(name, { title, description, inputSchema, outputSchema, annotations }, (args) =>
      callTool(tool, args, context),
    );
  }
  return server;
}

export function refuseRequest(
  requestId: string | undefined,
  status: number,
  message: string,
  code: number = INVALID_REQUEST,
): Response {
  return Response.json(
    { jsonrpc: '2.0', id: null, error: { code, message, data: { requestId } } },
    { status },
  );
}

export async function answerRequest(incoming: IncomingMessage, context: ToolContext): Promise<Response> {
  const { requestId } = context.caller;
  if (incoming.method !== 'POST')
    return refuseRequest(requestId, 405, 'This server keeps no sessions or streams. Use POST.');
  if (isNestedTooDeeply(context.body, 2 * LIMITS.nesting)) {
    return refuseRequest(
      requestId,
      400,
      `The request is nested too deeply. An input has ${LIMITS.nesting} levels at most.`,
    );
  }
  const parsedBody = parseJson(context.body);
  if (parsedBody === undefined)
    return refuseRequest(requestId, 400, 'The request body is not valid JSON.', PARSE_ERROR);
  // MCP has dropped batches, and one would lift the bound on an answer's size.
  if (Array.isArray(parsedBody))
    return refuseRequest(requestId, 400, 'Send one message in a request, not a batch.');

  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  const request = new Request('http://gateway/mcp', {
    method: 'POST',
    headers,
    signal: context.caller.signal,
  });
  // The tools never change, and an open subscription would hold up a drain.
  const handler = createMcpHandler(() => createServer(context), { maxSubscriptions: 0, keepAliveMs: 0 });
  return handler.fetch(request, { parsedBody });
}
