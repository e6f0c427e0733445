// Lines that bugs of any kind share.

/** The words with which shells, systems and build tools say that something, anything, went wrong. */
const STOCK_WORDS = new Set(
  `abort aborted above all and are argument bad bash being been bin build call called can caused check code collect command
  compilation complete completed connection core denied details directory due dumped during eacces elifecycle enoent err errno error
  errors exception execution exit exited exiting fail failed failure fatal fault file following for found from gcc gmake has have
  install internal invalid java jobs killed lang last linker log make makefile more most non not npm null nullpointerexception occurred operation out output
  permission permitted please previous problem process program received recent recursive refused result returned rpm run see
  segmentation server sigabrt signal sigsegv stack status stop such system tar task terminated test tests the there this timed timeout tmp trace
  traceback treated unexpected unfinished unknown var waiting warning warnings was were with zero`.split(
    /\s+/,
  ),
);

/** Whether a line's steady words name nothing, as with `make: *** [all] Error 2`. Any bug may have it. */
export const isStock = (words: string[]): boolean =>
  words.every((word) => STOCK_WORDS.has(word) || /^(?:\w\w?|\d{3})$/.test(word));

const FRAMES = [
  // Java and .NET
  String.raw`at [\w$./<>]+ ?\(|\.\.\. \d+ more$`,
  // JavaScript and Ruby, and whatever else tells only a place
  String.raw`(?:at|[Ii]n|from) (?:(?:new |async )?\S+ \()?\S+:\d+(?:[:,]\d+\)?|:in .*)?$`,
  // gdb, Python and Apple's tools
  String.raw`#\d+ +(?:0x|pc |\w+ \()|File "[^"]*", line \d|0x[\da-f]{6,16} .{1,200} \+ \d+$`,
];

/** A frame starts its line, or follows a logger's prefix. */
const STACK_FRAME = new RegExp(String.raw`(?:^|[:\]-]|\s\s|(?=\s0x))\s?(?:${FRAMES.join('|')})`);

export const isStackFrame = (line: string): boolean => STACK_FRAME.test(line.slice(0, 1000));
