import { DateTime, FixedOffsetZone } from 'luxon';
import { InputError } from '../problems/diagnostic.ts';
import type { ReadContext } from './context.ts';

/** Abbreviations that have one usual meaning. IST, BST and the like do not. */
const ZONES: Record<string, string> = {
  Z: '+0',
  UTC: '+0',
  GMT: '+0',
  EDT: '-4',
  EST: '-5',
  CDT: '-5',
  CST: '-6',
  MDT: '-6',
  MST: '-7',
  PDT: '-7',
  PST: '-8',
  CET: '+1',
  CEST: '+2',
  EET: '+2',
  EEST: '+3',
  JST: '+9',
  AEST: '+10',
  AEDT: '+11',
};

/** Time zones in which one of those abbreviations means the local time instead. */
const NAMESAKES: Record<string, RegExp> = {
  CST: /^(?:Asia\/(?:Shanghai|Chongqing|Harbin|Maca[ou]|Taipei)|PRC|ROC|America\/Havana|Cuba)$/i,
  CDT: /^(?:America\/Havana|Cuba)$/i,
  PST: /^Asia\/Manila$/i,
};

const CLOCK =
  /(?:T|,? |, at | at )(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(?:(?:GMT|UTC)?([+-]\d\d):?(\d\d)?|([a-z]{1,4}))?$/i;

const ISO_DAY = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/;
const NUMERIC_DAY = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)/;
const WORDED_DAYS = ['d MMM yy', 'd MMMM yy', 'MMM d yy', 'MMMM d yy', 'yyyy MMM d'].map(
  (format) => ({
    format,
    parser: DateTime.buildFormatParser(format, { locale: 'en-US' }),
  }),
);

type Day = { year: number; month: number; day: number };

export type DateOrder = NonNullable<ReadContext['source']['dateOrder']>;

export interface DateStyle {
  /** The zone of times that name none. */
  zone?: string;
  order?: DateOrder;
}

function parseDay(text: string, order: DateOrder | undefined): Day | undefined {
  const iso = ISO_DAY.exec(text);
  if (iso) return { year: Number(iso[1]), month: Number(iso[2]), day: Number(iso[3]) };

  const numeric = NUMERIC_DAY.exec(text);
  if (numeric) {
    const [first, second, year] = [Number(numeric[1]), Number(numeric[3]), Number(numeric[4])];
    const known = orderShownBy(text) ?? order;
    if (!known && first !== second) return undefined;
    const [day, month] = known === 'day-first' ? [first, second] : [second, first];
    return { year: year < 100 ? year + (year > 69 ? 1900 : 2000) : year, month, day };
  }

  const words = text
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, '')
    .replaceAll(/(?<=\d)(st|nd|rd|th)\b|(?<=sep)t\b/gi, '')
    .replaceAll(/[-/.,\s]+/g, ' ');
  for (const { parser } of WORDED_DAYS) {
    const date = DateTime.fromFormatParser(words, parser, { zone: 'utc', locale: 'en-US' });
    if (date.isValid) return { year: date.year, month: date.month, day: date.day };
  }
  return undefined;
}

const SPREADSHEET_EPOCH = DateTime.utc(1899, 12, 30);

/** Reads a date in any spelling that trackers and spreadsheets use, as ISO 8601 in UTC. */
export function parseDate(
  written: string,
  { zone = 'utc', order }: DateStyle = {},
): string | undefined {
  const text = written.replaceAll(/\s+/g, ' ').trim();
  if (/^[345]\d{4}([.,]\d+)?$/.test(text)) {
    const seconds = Math.round(Number(text.replace(',', '.')) * 86_400);
    const date = SPREADSHEET_EPOCH.plus({ seconds });
    // A whole number is a day without a time.
    return isoOf(/[.,]/.test(text) ? date.setZone(zone, { keepLocalTime: true }) : date);
  }

  const clock = CLOCK.exec(text);
  const day = parseDay(text.slice(0, clock?.index), order);
  const [, hours = 0, minute = 0, second = 0, half, offsetHours, offsetMinutes = '00', letters] =
    clock ?? [];
  const abbreviation = letters?.toUpperCase() ?? '';
  const name = NAMESAKES[abbreviation]?.test(zone) ? '' : abbreviation;
  const offset = offsetHours ? `${offsetHours}:${offsetMinutes}` : name && ZONES[name];
  if (!day || (name && !offset)) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const time = { hour, minute: Number(minute), second: Number(second) };
  if (clock && !offset) return isoOf(DateTime.fromObject({ ...day, ...time }, { zone }));
  // A day without a time has no offset, and stays in UTC; converting would move it to another day.
  const ahead = FixedOffsetZone.parseSpecifier(`utc${offset}`).offset(0);
  return isoOf(DateTime.utc(day.year, day.month, day.day, hour, time.minute, time.second), ahead);
}

function isoOf(date: DateTime, minutesAhead = 0): string | undefined {
  if (!date.isValid) return undefined;
  return new Date(date.toMillis() - minutesAhead * 60_000).toISOString().replace('.000', '');
}

function orderShownBy(text: string): DateOrder | undefined {
  const [, first, separator, second] = NUMERIC_DAY.exec(text) ?? [];
  if (Number(second) > 12) return 'month-first';
  return Number(first) > 12 || separator === '.' ? 'day-first' : undefined;
}

/** Settles whether `3/4/2024` is in March or April from all the dates of a file. */
export function dateOrderOf(dates: string[], { file, source }: ReadContext): DateOrder | undefined {
  if (source.dateOrder) return source.dateOrder;
  const numeric = dates.map((date) => date.trim()).filter((date) => NUMERIC_DAY.test(date));
  const [order, other] = new Set(numeric.flatMap((date) => orderShownBy(date) ?? []));
  const ambiguous = numeric.find((date) => !parseDay(date, undefined));
  if (!ambiguous || (order && !other)) return order;
  throw new InputError({
    file,
    message: `its dates, such as "${ambiguous}", could have the day or the month first`,
    hint: 'Set `dateOrder: day-first` or `dateOrder: month-first` for this source in content/site.yaml.',
  });
}

export type DateReader = <Text extends string | null | undefined>(
  text: Text,
) => string | undefined | Extract<Text, null>;

/** A reader that leaves out, with a warning, a date that it cannot understand. */
export function dateReader(context: ReadContext, label: string, style: DateStyle = {}): DateReader {
  const zone = context.source.timeZone ?? style.zone;
  const order = context.source.dateOrder ?? style.order;
  return (text) => {
    if (typeof text !== 'string') return text as Extract<typeof text, null>;
    const date = text.trim() ? parseDate(text, { zone, order }) : undefined;
    if (!date && text.trim()) {
      const message = `the date "${text.slice(0, 40)}" was not understood and is left out`;
      context.report({ severity: 'warning', place: label, message });
    }
    return date;
  };
}
