/** How a fate begins when a referee has ruled a character dead. Their reason follows. */
export const BY_RULING = "By the referee's ruling";

/** A referee's reason was written for the record, and may be about a real person. */
export const publicFate = (fate?: string): string | undefined => (fate?.startsWith(BY_RULING) ? `${BY_RULING}.` : fate);
