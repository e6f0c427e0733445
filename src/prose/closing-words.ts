/** The words with which a commit or a pull request closes the bug that it names next, as a pattern. */
export const CLOSING_WORDS = 'fix(?:e[sd])?|close[sd]?|resolve[sd]?';
