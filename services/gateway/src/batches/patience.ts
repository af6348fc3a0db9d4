/** For one call about a batch, which may wait behind other batches' work. */
export const STEP_TIMEOUT_MS = 20_000;
/** Enough to give up on a frozen replica of dispatch, and reach another. */
export const PATIENCE_MS = 30_000;
