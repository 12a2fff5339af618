/** What one check found. A `warning` does not stop a game; a `fault` does, or puts the campaign at risk. */
export interface Verdict {
  subject: string;
  grade: "ok" | "skipped" | "warning" | "fault";
  /** For a warning or a fault, it ends with how to fix the problem. */
  text: string;
}

type Grader = Record<Verdict["grade"], (text: string) => Verdict>;

export function about(subject: string): Grader {
  const graded =
    (grade: Verdict["grade"]) =>
    (text: string): Verdict => ({ subject, grade, text });
  return { ok: graded("ok"), skipped: graded("skipped"), warning: graded("warning"), fault: graded("fault") };
}
