import { jsonElements, jsonMembers } from '@karma-rpa/protocol';
import type { Answer } from './api.ts';
import { brief, fields, printableJson, table } from './terminal.ts';

interface Definition {
  description: string;
  revision: string | null;
}

export interface Capability extends Definition {
  name: string;
  approval: string;
  approved: boolean;
  anyVersion: boolean;
  definitionHash: string;
  schemaProblem: string | null;
  changedFrom: Definition | null;
}

/** One of a client's capabilities, with its own text. */
export function findCapability(
  { data, json }: Answer<{ capabilities: Capability[] }>,
  name: string,
): Answer<Capability> | undefined {
  const at = data.capabilities.findIndex((capability) => capability.name === name);
  if (at === -1) return undefined;
  const texts = jsonElements(jsonMembers(json, ['capabilities'])!.capabilities, at + 1)!;
  return { data: data.capabilities[at]!, json: texts[at]! };
}

function approvalOf({ approval, approved, anyVersion, changedFrom }: Capability): string {
  const state = approved ? 'approved' : 'blocked';
  if (anyVersion) return `${state} (any version)`;
  if (changedFrom && approval !== 'blocked') return `${state} (default: changed since its approval)`;
  return approval === 'default' ? `${state} (default)` : state;
}

export function capabilityTable(capabilities: Capability[]): string {
  const rows = capabilities.map((each) => [
    ...[each.name, approvalOf(each)],
    ...[brief(each.description), brief(each.revision ?? '', 24)],
  ]);
  return table(
    ['CAPABILITY', 'APPROVAL', 'DESCRIPTION', 'REVISION'],
    rows,
    'It has published no capabilities.',
  );
}

function definitionFields(
  { description, revision }: Definition,
  json: string,
): Record<string, string | null> {
  const schema = jsonMembers(json, ['inputSchema'])?.inputSchema ?? 'null';
  return {
    Description: description || null,
    'Input schema': schema === 'null' ? null : printableJson(schema),
    Revision: revision,
  };
}

/** All that an approval covers, and what was approved before if that differs. */
export function describeCapability({ data, json }: Answer<Capability>): string {
  const published = fields({
    Capability: data.name,
    Approval: approvalOf(data),
    ...definitionFields(data, json),
    'Schema problem': data.schemaProblem,
    Definition: data.definitionHash,
  });
  if (!data.changedFrom) return published;
  const before = definitionFields(data.changedFrom, jsonMembers(json, ['changedFrom'])!.changedFrom!);
  return `${published}\n\nWhat was approved:\n${fields({ Capability: data.name, ...before })}`;
}
