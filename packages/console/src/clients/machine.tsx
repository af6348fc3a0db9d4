import type { ClientDetail } from '@karma-rpa/api';
import { jsonEntries, plainText } from '@karma-rpa/protocol/json-text';
import type { ReactNode } from 'react';
import { Facts, type Fact } from '../ui/facts.tsx';
import { formatCount, formatDuration, toLabel } from '../ui/format.ts';
import { Gauge } from '../ui/gauge.tsx';
import { Section } from '../ui/page.tsx';
import { Ago, Moment } from '../ui/time.tsx';

const LABELS = new Map([
  ['os', 'System'],
  ['arch', 'Architecture'],
]);
const PLATFORMS = new Map([
  ['win32', 'Windows'],
  ['darwin', 'macOS'],
  ['linux', 'Linux'],
]);

/** A fingerprint is any JSON that the machine chose to send. */
export function fingerprintFacts(fingerprint: ClientDetail['machineFingerprint']): Fact[] {
  if (fingerprint === null) return [['Identity', <span className="hint">The machine sent none.</span>]];
  const members = jsonEntries(fingerprint.text);
  if (!members) return [['Identity', fingerprint.text]];
  return [...members].map(([name, value]) => [
    LABELS.get(name) ?? toLabel(name),
    (name === 'platform' && PLATFORMS.get(plainText(value))) || plainText(value),
  ]);
}

export function Identity({ client }: { client: ClientDetail }): ReactNode {
  const { id, address, lastSeenAt, createdAt, machineFingerprint } = client;
  return (
    <Section title="Machine">
      {/* Apart, so that what a machine says of itself cannot pass for what we saw. */}
      <Facts facts={fingerprintFacts(machineFingerprint)} />
      <Facts
        facts={[
          ['Address', address],
          ['Last seen', lastSeenAt && <Ago at={lastSeenAt} />],
          ['Added', <Moment at={createdAt} />],
          ['Client id', <code className="id">{id}</code>],
        ]}
      />
    </Section>
  );
}

export function Health({ client: { health, online } }: { client: ClientDetail }): ReactNode {
  const { cpuPercent, memPercent, diskFreeGB, uptimeSeconds } = health ?? {};
  if ((cpuPercent ?? memPercent ?? diskFreeGB ?? uptimeSeconds) === undefined) {
    return <Section title="Health" hint="No heartbeat has carried health figures yet." />;
  }
  const percent = (label: string, value?: number): ReactNode =>
    value !== undefined && (
      <Gauge label={label} value={value} max={100}>
        {Math.round(value)}%
      </Gauge>
    );
  return (
    <Section title="Health" hint={!online && 'From its last heartbeat before it went offline.'}>
      {percent('CPU', cpuPercent)}
      {percent('Memory', memPercent)}
      <Facts
        facts={[
          ['Free disk', diskFreeGB !== undefined && `${formatCount(diskFreeGB)} GB`],
          ['Uptime', uptimeSeconds !== undefined && formatDuration(uptimeSeconds * 1000)],
        ]}
      />
    </Section>
  );
}
