import { parseEnrolment } from './enrol.ts';

const [url, clientId, registrationToken] = [
  'https://rpa.example.com',
  crypto.randomUUID(),
  'karma_reg_a-b_c',
];
const answer = { success: true, data: { id: clientId, name: 'http://not.the.url', registrationToken } };

test.each([
  ['the three words', `${url} ${clientId} ${registrationToken}`],
  [
    'the whole line, quoted and wrapped',
    `karma-rpa-client enroll '${url}' ${clientId.toUpperCase()}\r\n "${registrationToken}"\r\n`,
  ],
  ['the REST answer', `${JSON.stringify(answer, null, 2)} ${url}`],
  ["the answer's data", `${url} ${JSON.stringify(answer.data)}`],
])('enroll reads %s', (_, text) => {
  expect(parseEnrolment(text)).toEqual({ url, clientId, registrationToken });
});

test('enroll names what is missing or went wrong', () => {
  expect(() => parseEnrolment(JSON.stringify(answer))).toThrow(/URL .* is missing/);
  expect(() => parseEnrolment(`${url} ${clientId}`)).toThrow(/registration token .* is missing/);
  expect(() => parseEnrolment(`${url} {"success":false,"error":"Wrong key."}`)).toThrow('Wrong key.');
});

test('enroll reads an enrolment key, bare or in the answer that created it', () => {
  const enrolmentKey = 'karma_enrol_a-b_c';
  for (const text of [`"${enrolmentKey}"\r\n`, JSON.stringify({ data: { id: clientId, enrolmentKey } })])
    expect(parseEnrolment(`${url} ${text}`)).toEqual({ url, enrolmentKey });
});
