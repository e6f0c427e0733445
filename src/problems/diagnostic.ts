export interface Diagnostic {
  /** A notice reports intended behaviour, so it does not fail a `--strict` run. */
  severity: 'error' | 'warning' | 'notice';
  message: string;
  file?: string;
  /** Where in the file: `line 3`, `record 12`, a key. */
  place?: string;
  hint?: string;
  /** Marks a record that could not be read. */
  isSkip?: boolean;
}

export type Report = (diagnostic: Diagnostic) => void;

/** A diagnostic about a file that its receiver knows. */
export type FileDiagnostic = Omit<Diagnostic, 'file'>;

export type Problem = Omit<Diagnostic, 'severity'>;

/** The message with its place, but without the hint. */
export function describeProblem({ file, place, message }: Problem): string {
  const where = [file, place].filter(Boolean).join(', ');
  return where ? `${where}: ${message}` : message;
}

/** Bad input that stops the run. It is shown as messages, never as a stack trace. */
export class InputError extends Error {
  readonly problems: Problem[];

  constructor(...problems: Problem[]) {
    super(problems.map(describeProblem).join('\n'));
    this.problems = problems;
  }
}

/** Gives `undefined` for bad input, where that is reported elsewhere or can be done without. */
export function unlessInvalid<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A fault in one record. The other records of its file are still read. */
export class RecordError extends Error {}

export function skipped(place: string, cause: RecordError): Diagnostic {
  return { severity: 'warning', place, message: `was skipped: ${cause.message}`, isSkip: true };
}

export function undefinedAttributes(names: string[]): Diagnostic {
  return {
    severity: 'warning',
    message: `${names.toSorted().join(', ')} ${names.length > 1 ? 'are not defined, and stay' : 'is not defined, and stays'} as written`,
    hint: 'Define them under `attributes` for this source in content/site.yaml.',
  };
}

export class NewerFormatError extends InputError {
  constructor(file: string) {
    super({ file, message: 'was written by a newer bugbook', hint: 'Upgrade bugbook.' });
  }
}
