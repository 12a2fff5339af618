/** What a refusal is about, in the names that a program uses and that its message leaves out. */
export interface Subject {
  /** The paths of the fields at fault, such as `gear[0].packs`. */
  fields?: string[];
  event?: string;
}

/** A command or file that is turned down. Its message tells a volunteer the cause and what to do. */
export class Refusal extends Error {
  readonly code: string;
  /** The message without its reasons. */
  readonly lead: string;
  /** Each cause apart, where there are several and a screen may list them. */
  readonly reasons: string[];
  readonly subject: Subject;

  constructor(code: string, lead: string, reasons: string[] = [], subject: Subject = {}) {
    super([lead, ...reasons].join(" "));
    this.code = code;
    this.lead = lead;
    this.reasons = reasons;
    this.subject = subject;
  }
}

export function refuse(code: string, lead: string, reasons?: string[], subject?: Subject): never {
  throw new Refusal(code, lead, reasons, subject);
}
