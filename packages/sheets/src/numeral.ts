/** One spelling for each number, with no exponent and no needless zero, so that equal rows make equal inputs. */
export function plainNumeral(numeral: string): string {
  const [, sign, whole = '', fraction = '', exponent = '0'] = /^(-?)(\d*)\.?(\d*)(?:e(.+))?$/i.exec(numeral)!;
  const point = whole.length + Number(exponent);
  const digits = '0'.repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, '0');
  const before = digits.slice(0, Math.max(0, point)).replace(/^0+/, '') || '0';
  const after = /^\d*[1-9]/.exec(digits.slice(Math.max(0, point)))?.[0];
  const plain = after ? `${before}.${after}` : before;
  return plain === '0' ? plain : sign! + plain;
}
