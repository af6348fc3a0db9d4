const FIRST_PAUSE_MS = 25;
const LONGEST_PAUSE_MS = 1000;

/** Repeats a call, after growing pauses, for as long as `mayRepeat` allows. It then throws the last error. */
export async function retry<Answer>(
  call: () => Promise<Answer>,
  mayRepeat: (error: unknown, pauseMs: number) => boolean,
): Promise<Answer> {
  for (let meanMs = FIRST_PAUSE_MS; ; meanMs = Math.min(meanMs * 2, LONGEST_PAUSE_MS)) {
    try {
      return await call();
    } catch (error) {
      const pauseMs = meanMs * (0.5 + Math.random());
      if (!mayRepeat(error, pauseMs)) throw error;
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  }
}
