/** Gives a function that writes one item. What arrives while one batch is written forms the next. */
export function inBatches(write) {
  const waiting = [];
  let writing = false;
  async function drain() {
    while (waiting.length > 0) {
      const batch = waiting.splice(0);
      const written = write(batch.map(({ item }) => item));
      for (const { resolve } of batch) resolve(written);
      await written.catch(() => undefined);
    }
    writing = false;
  }
  return (item) =>
    new Promise((resolve) => {
      waiting.push({ item, resolve });
      if (!writing) setImmediate(drain);
      writing = true;
    });
}
