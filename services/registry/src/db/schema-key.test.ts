import { sameJson } from '@karma-rpa/protocol';
import { schemaKey } from './schema-key.ts';

const SCHEMAS = [
  '{"a":1,"b":{"1":[1,2],"__proto__":"\\u00fc"}}',
  '{ "b": {"__proto__": "ü", "1": [1, 2]}, "a": 1 }',
  '{"a":1,"b":{"1":[2,1],"__proto__":"ü"}}',
  '{"a":1,"b":{"1":[1,2],"__proto__":"u"}}',
  '{"const":9007199254740993}',
  '{"const":9007199254740992}',
  '{"const":"9007199254740992"}',
  'true',
];

test("a pool's approval takes two schemas for the same exactly when a client's does", () => {
  for (const a of SCHEMAS)
    for (const b of SCHEMAS) expect([a, b, schemaKey(a) === schemaKey(b)]).toEqual([a, b, sameJson(a, b)]);
});
