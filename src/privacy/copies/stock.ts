// Lines that people write independently of one another, so that a match does not show a copy.
import { anyWord } from '../../text/patterns.ts';
import type { PassageLine } from './passage.ts';

const STACK_FRAME =
  /^\s*(?:\S+\s+){0,6}?(?:at \S*[.:/(]|File ".+", line \d|#?\d+:? +(?:\S+\s+)?0x[\da-f]|#\d+ +\S+ \(|\[<?[\da-f]{8,}>?\])|\+0x[\da-f]+\/0x/;

const VERSION = /\d\.\d/;

/** A line of this many words says more than which version was used. */
const SENTENCE = 8;

/** The words in which people triage any bug, without their endings. */
const ROUTINE_STEM =
  anyWord(`a an the this that it its i we you is are was were be been has have had do does did can cannot
    could will not no and or but as if in on at to of for from with by since due so also still now again
    any more longer just only same above below here please thank able unable see seen say said
    issue bug ticket problem title summary description comment label component status
    version release build sdk master main branch latest current older newer time pass
    clos reopen resolv fix verif(?:y|ied) test reproduc reproducible confirm report updat mark mov
    duplicat invalid work expect occur exist happen attach log information info need feel free`);
const ROUTINE_WORD = new RegExp(`^${ROUTINE_STEM}(?:e?[sd]?|ing)$`, 'i');

/** Such as "Closing, as this cannot be reproduced with 3.1". */
const isRoutine = (text: string): boolean =>
  text
    .split(/[\s,;:!?()]+|\.(?!\w)/)
    .every((word) => !word || VERSION.test(word) || ROUTINE_WORD.test(word));

/** A stack frame, a short line that names a version, or a routine remark. */
export const isStock = ({ text, start, end }: PassageLine): boolean =>
  STACK_FRAME.test(text.slice(0, 300)) ||
  (end - start < SENTENCE && VERSION.test(text)) ||
  isRoutine(text);
