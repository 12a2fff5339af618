/** Set by `npm run test:long`. */
export const IS_LONG = process.env.LONG_TESTS === "1";
