import { readJobFields } from './job-fields.ts';

test.each([
  ['from before the queue', {}, {}],
  ['with blank fields', { queueSeconds: '', priority: '' }, {}],
  ['as the dialog saves it', { queueSeconds: '60', priority: '-5' }, { queueSeconds: 60, priority: -5 }],
  ['with a hidden priority', { queueSeconds: '0', priority: '9' }, { queueSeconds: 0 }],
])('a flow %s sets the fields that it shows', (_, saved, fields) => {
  expect(readJobFields({ name: 'Order', ...saved })).toEqual(fields);
});
