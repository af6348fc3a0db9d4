/* global RED, $, Option */
// Names, descriptions and schemas come from machines. They reach the page through .text() and new Option() alone.
import { indentJson, STRING_OR_NUMBER, syntaxProblem } from '@karma-rpa/protocol/json-text';
import { LIMITS } from '@karma-rpa/protocol/limits';
import { applies, JOB_FIELDS } from '../src/job-fields.ts';
import { MESSAGE_FIELDS } from '../src/message-fields.ts';

const SEARCH_DELAY_MS = 250;
const OPERATIONS = { run: 'Run Job', dispatch: 'Dispatch Job', status: 'Check Status', cancel: 'Cancel Job' };

const field = (name) => $(`#node-input-${name}`);
const isJsonOrBlank = (text) => !syntaxProblem(text.trim() || '{}');

// Node-RED's own JSON type parses and rewrites the text when it is expanded, which rounds long numbers.
const JSON_TEXT = {
  value: 'json',
  label: 'JSON',
  icon: 'red/images/typedInput/json.svg',
  validate: isJsonOrBlank,
  expand() {
    const complete = (text) => this.value(text.replace(/\s*\n\s*/g, ' '));
    RED.editor.editText({ title: 'Input', mode: 'ace/mode/json', value: this.value(), complete });
  },
};

/** The schema for people: Python writes each letter beyond ASCII as an escape. */
function indent(schemaJson) {
  const unescape = (token) => (token.startsWith('"') ? JSON.stringify(JSON.parse(token)) : token);
  return indentJson(schemaJson.replace(STRING_OR_NUMBER, unescape));
}

/** One live list in a select. The saved choice stays in it even when the list lacks it or cannot be loaded. */
class Picker {
  items = [];
  latest = 0;

  constructor(list, name, { valueOf, labelOf, onChange }) {
    Object.assign(this, { list, valueOf, labelOf, onChange });
    this.select = $(`#karma-rpa-${name}`).on('change', onChange);
    this.note = $(`#karma-rpa-${name}-note`);
  }

  get value() {
    return this.select.val() ?? '';
  }

  get item() {
    return this.items.find((item) => this.valueOf(item) === this.value);
  }

  show(items, value = this.value, label = this.select.find(':selected').text()) {
    this.items = items;
    const options = items.map((item) => new Option(this.labelOf(item), this.valueOf(item)));
    if (value && !options.some((option) => option.value === value)) options.unshift(new Option(label, value));
    this.select.empty().append(new Option('Choose…', ''), options).val(value);
  }

  /** Drops the answer to any request that is still under way. */
  clear() {
    this.latest++;
    this.note.text('');
    this.show([], '');
  }

  async load(query) {
    const server = RED.nodes.node(field('server').val());
    if (!server) return;
    const turn = ++this.latest;
    const { id, address, security, tls, credentials } = server;
    const data = JSON.stringify({
      server: id,
      address,
      security,
      tls,
      apiKey: credentials?.apiKey,
      ...query,
    });
    this.note.text('Loading…');
    const answer = await $.ajax({
      url: `karma-rpa/${this.list}`,
      method: 'POST',
      contentType: 'application/json',
      data,
    }).catch((xhr) => ({
      error: xhr.responseJSON?.error ?? `The list could not be loaded (${xhr.status}).`,
    }));
    if (turn !== this.latest) return;
    const { items = [], nextPageToken: more, error } = answer;
    this.show(items);
    this.note.text(
      error ?? (more ? 'There are more. Search to find them.' : items.length ? '' : 'None found.'),
    );
  }
}

function stateOf({ status, online, paused, unavailable }) {
  if (status !== 'active') return status;
  if (paused) return 'paused';
  if (!online) return 'offline';
  return unavailable ? 'takes no work' : 'online';
}

function preparePickers(node) {
  const describe = () => {
    const { description = '', inputSchemaJson } = capabilities.item ?? {};
    field('capability').val(capabilities.value);
    $('#karma-rpa-description').text(description);
    $('#karma-rpa-schema').text(
      inputSchemaJson ? indent(inputSchemaJson) : capabilities.item ? 'None published.' : '',
    );
  };
  const isPool = () => field('target').val() === 'pool';
  const targets = () => (isPool() ? pools : clients);
  const loadCapabilities = () =>
    targets().value &&
    capabilities.load({ [isPool() ? 'pool' : 'clientId']: targets().value }).then(describe);
  const loadTargets = () => targets().load({ search: $('#karma-rpa-search').val() });
  const startOver = () => {
    capabilities.clear();
    describe();
    loadCapabilities();
  };

  const capabilities = new Picker('capabilities', 'capability', {
    valueOf: ({ name }) => name,
    labelOf: ({ name, approved }) => (approved ? name : `${name} (blocked)`),
    onChange: describe,
  });
  const clients = new Picker('clients', 'client', {
    valueOf: ({ id }) => id,
    labelOf: (client) => `${client.name} (${stateOf(client)})`,
    onChange() {
      field('clientId').val(clients.value);
      field('clientName').val(clients.item?.name ?? '');
      startOver();
    },
  });
  const pools = new Picker('pools', 'pool', {
    valueOf: ({ label }) => label,
    labelOf: ({ label, paused, available, members }) =>
      `${label} (${paused ? 'paused' : `${available} of ${members} available`})`,
    onChange() {
      field('pool').val(pools.value);
      startOver();
    },
  });
  pools.show([], node.pool, node.pool);
  clients.show([], node.clientId, node.clientName || node.clientId);
  capabilities.show([], node.capability, node.capability);

  let timer;
  const soon = (load) => () => {
    clearTimeout(timer);
    timer = setTimeout(load, SEARCH_DELAY_MS);
  };
  const loadBoth = () => Promise.all([loadTargets(), loadCapabilities()]);
  $('#karma-rpa-search').on('input', soon(loadTargets));
  let shown = node.target ?? 'client';
  field('target')
    .val(shown)
    .on('change', () => {
      $('#karma-rpa-client-row').toggle(!isPool());
      $('#karma-rpa-pool-row').toggle(isPool());
      $('label[for=karma-rpa-search]').text(isPool() ? 'Find pool' : 'Find client');
      // Node-RED also fires this when the dialog opens, and the saved capability must outlive that.
      if (shown === field('target').val()) return;
      shown = field('target').val();
      $('#karma-rpa-search').val('');
      startOver();
      loadTargets();
    });
  $('#karma-rpa-refresh').on('click', loadBoth);
  // Node-RED also fires this when the dialog opens, and when the server has been edited.
  field('server').on('change', soon(loadBoth));
}

/** Applies a check only under the operations that use the field. */
function neededFor(operations, check) {
  return function (value) {
    // While this node's dialog is open, the form is ahead of the node.
    const isOpen = field('operation').data('node') === this.id;
    const current = (name) => (isOpen ? field(name).val() : this[name]);
    return !operations.includes(current('operation') ?? 'run') || check(value, current);
  };
}

const STARTS = ['run', 'dispatch'];
const isSet = (value) => Boolean(value);
const isInput = (value = '', current) =>
  current('inputType') === 'json' ? isJsonOrBlank(value) : isSet(value);
const isKey = (value, current) => (current('idempotencyKeyType') ?? 'auto') === 'auto' || isSet(value);
const isChosenFor = (target) => (value, current) =>
  (current('target') ?? 'client') !== target || isSet(value);
const isWhole = (value, min, max) => /^-?\d+$/.test(value) && value >= min && value <= max;
const isMaxWait = (value) => isWhole(value, 1, LIMITS.maxWaitSeconds);

function propertyOf(jobField) {
  const { type, min, max } = jobField.input;
  const isValid = (value, current) =>
    !value || !applies(jobField, current) || type !== 'number' || isWhole(value, min, max);
  return [jobField.name, { value: '', validate: neededFor(STARTS, isValid) }];
}

function typedPropertiesOf({ name }) {
  const isValid = (value, current) => (current(`${name}Type`) ?? 'none') === 'none' || isSet(value);
  return [
    [name, { value: '', validate: neededFor(STARTS, isValid) }],
    [`${name}Type`, { value: 'none' }],
  ];
}

RED.nodes.registerType('karma-rpa', {
  category: 'function',
  paletteLabel: 'Karma RPA',
  color: '#c7b8ea',
  icon: 'font-awesome/fa-desktop',
  inputs: 1,
  outputs: 1,
  defaults: {
    name: { value: '' },
    server: { value: '', type: 'karma-rpa-server' },
    operation: { value: 'run' },
    target: { value: 'client' },
    pool: { value: '', validate: neededFor(STARTS, isChosenFor('pool')) },
    clientId: { value: '', validate: neededFor(STARTS, isChosenFor('client')) },
    clientName: { value: '' },
    capability: { value: '', validate: neededFor(STARTS, isSet) },
    input: { value: '{}', validate: neededFor(STARTS, isInput) },
    inputType: { value: 'json' },
    idempotencyKey: { value: '', validate: neededFor(STARTS, isKey) },
    idempotencyKeyType: { value: 'auto' },
    maxWait: { value: 60, validate: neededFor(['run'], isMaxWait) },
    ...Object.fromEntries(JOB_FIELDS.map(propertyOf)),
    ...Object.fromEntries(MESSAGE_FIELDS.flatMap(typedPropertiesOf)),
    jobId: { value: 'payload.jobId', validate: neededFor(['status', 'cancel'], isSet) },
    jobIdType: { value: 'msg' },
  },
  label() {
    const operation = this.operation ?? 'run';
    return this.name || (STARTS.includes(operation) && this.capability) || OPERATIONS[operation];
  },
  oneditprepare() {
    const typed = (name, types) => field(name).typedInput({ types, typeField: field(`${name}Type`) });
    const elsewhere = ['msg', 'flow', 'global', 'jsonata'];
    typed('input', [JSON_TEXT, ...elsewhere, { value: 'msgText', label: 'JSON text in msg.' }]);
    typed('idempotencyKey', [
      { value: 'auto', label: 'a new one for each message', hasValue: false },
      ...elsewhere,
    ]);
    for (const { name, takesText } of MESSAGE_FIELDS)
      typed(name, [
        { value: 'none', label: 'none', hasValue: false },
        ...elsewhere,
        ...(takesText ? ['str'] : []),
      ]);
    typed('jobId', [...elsewhere, 'str']);

    field('operation')
      .data('node', this.id)
      .val(this.operation ?? 'run')
      .on('change', ({ target }) => {
        for (const row of $('[data-karma-rpa]')) $(row).toggle(row.dataset.karmaRpa.includes(target.value));
      });
    for (const each of JOB_FIELDS.filter(({ needs }) => needs)) {
      const row = field(each.name).parent();
      field(each.needs).on('input change', ({ target }) => row.toggle(applies(each, () => target.value)));
    }
    preparePickers(this);
  },
});

RED.nodes.registerType('karma-rpa-server', {
  category: 'config',
  defaults: {
    name: { value: '' },
    address: { value: '', required: true },
    security: { value: 'auto' },
    tls: { value: '', type: 'tls-config', required: false },
  },
  credentials: { apiKey: { type: 'password' } },
  label() {
    return this.name || this.address;
  },
  oneditprepare() {
    $('#node-config-input-security')
      .val(this.security ?? 'auto')
      .on('change', ({ target }) => $('#karma-rpa-tls-row').toggle(target.value === 'tls'));
  },
});
