/** The only ids that `aftermath simulate` uses, so that it can never impersonate a real helmet. */
export const SIMULATED_IDS = Array.from({ length: 60 }, (_, index) => `sim-${String(index + 1).padStart(2, "0")}`);
