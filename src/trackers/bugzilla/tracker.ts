import { isTracked } from '../../bug/reference.ts';
import type { Tracker } from '../tracker.ts';

const RED_HAT = 'https://bugzilla.redhat.com';

export const CREDENTIAL = /^(?:bugzilla_)?(?:api_?key|api_token|token|login|password)$/i;

export const bugzilla: Tracker = {
  name: 'bugzilla',
  title: 'Bugzilla',

  numbering: 'site',
  idPrefix: 'bz',
  labelPrefix: 'BZ#',
  typedKey: /^(?:bug|(?:rh)?bz)[ #:-]{0,2}(\d{1,12})$/,

  bugUrl: (origin, key) => `${origin}/show_bug.cgi?id=${key}`,
  parseBugUrl(url) {
    const [, origin, key] =
      /^(https?:\/\/[^?#]+?)\/+show_bug\.cgi\?(?:[^#]*&)?id=(\d{1,12})(?![\w,])/i.exec(url) ??
      /^(https?:\/\/bugzilla\.[^/?#]+)\/(\d{1,12})\/?(?:#|$)/i.exec(url) ??
      [];
    return key ? { key, origin } : undefined;
  },
  looseBugUrl: /^(https?:\/\/[^?#]+?)\/+show_bug/i,

  mention: {
    // `bz2` is a kind of archive.
    pattern:
      /\b([Bb]ug|BUG|Bugzilla(?=:\d)|(?:[Rr][Hh])?[Bb][Zz](?!\d\d?\b))(?:[ \n]?#[ ]?|[ \n:-]?)([1-9]\d{0,8})\b(?![.,:-]\d|%)/,
    clue: /[#gGzZ][ \n:-]?\d|a:\d/,
    resolve([, prefix = '', key = ''], { own }) {
      const tracker = 'bugzilla';
      if (/^rh/i.test(prefix)) return { tracker, key, origin: RED_HAT };
      if (own.tracker === tracker || !isTracked(own)) return { tracker, key, origin: own.origin };
      // In any other tracker, `bug 2` is only the second bug of a report.
      return /^bz/i.test(prefix) ? { tracker, key } : undefined;
    },
  },
  notices: {
    closedByAdvisory:
      /Since the problem described in this bug report should be\s+resolved in a\s+recent\s+advisory|An advisory has been issued which should help the problem|This issue has been addressed in (?:the )?following products/,
    duplicateOf: /\*\*\* This bug has been marked as a duplicate of (?:bug )?(\d+) \*\*\*/,
    duplicatedBy: /\*\*\* Bug (\d+) has been marked as a duplicate of this bug\. \*\*\*/,
    cloneBanner: /\+\+\+ This bug was initially created as a clone of Bug #(\d+)/,
    copiedComment: /--- Additional comment from [^\n]{1,150}? ---/,
    reply: /\(In reply to [^\n]{0,100}?comment #?\d+\)/,
    attachment: /Created (?:an )?attachment \(?(?:id=)?\d+/,
  },
  templateLabel:
    /(?:Description of (?:the )?problem|Version-Release number of (?:selected|the following) components?(?: \(if applicable\))?|How reproducible|Steps to [Rr]eproduce|Actual [Rr]esults|Expected [Rr]esults|Additional info):/,

  hasStableCommentNumbers: true,
  pagesById: true,

  syncSettings: {
    query: 'search parameters',
    styles: ['stock', 'mozilla', 'redhat'],
    secretParameter: CREDENTIAL,
  },
};
