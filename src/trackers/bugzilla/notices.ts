/** Sentences that Bugzilla and its release tooling write themselves. */
export const NOTICES = {
  closedByAdvisory:
    /Since the problem described in this bug report should be\s+resolved in a\s+recent\s+advisory|An advisory has been issued which should help the problem|This issue has been addressed in (?:the )?following products/,
  duplicateOf: /\*\*\* This bug has been marked as a duplicate of (?:bug )?(\d+) \*\*\*/,
  duplicatedBy: /\*\*\* Bug (\d+) has been marked as a duplicate of this bug\. \*\*\*/,
  cloneBanner: /\+\+\+ This bug was initially created as a clone of Bug #(\d+)/,
  copiedComment: /--- Additional comment from [^\n]{1,150}? ---/,
  reply: /\(In reply to [^\n]{0,100}?comment #?\d+\)/,
  attachment: /Created (?:an )?attachment \(?(?:id=)?\d+/,
};
