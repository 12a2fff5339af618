/** Set by `npm run test:long`, which runs the random trials for more seeds and kills than `npm test` has time for. */
export const IS_LONG = process.env.LONG_TRIALS === "1";
