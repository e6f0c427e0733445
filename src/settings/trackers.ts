import { z } from 'zod';
import { idPrefix, name, trackerUrl } from '../schema/values.ts';
import { findTracker, listTitles, TRACKERS } from '../trackers/table.ts';

/** Messages quote this name, so a token pasted in its place must not get that far. */
const variableName = z
  .string()
  .refine(
    (text) =>
      /^[A-Za-z_]\w*$/.test(text) &&
      (text.length < 20 || /^[A-Z\d_]+$|^[a-z_]+$/.test(text)) &&
      !/^(?:gh[pousr]|github_pat)_/.test(text),
    'must be the name of an environment variable, such as TRACKER_TOKEN, and never the token',
  );

const wholeNumber = (least: number, most: number): z.ZodType<number, string> =>
  z
    .string()
    .refine(
      (text) => /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most,
      `must be a whole number from ${least} to ${most}`,
    )
    .transform(Number);

/** The settings that a source's files and a tracker's replies are read with. */
export const readingSchema = z.object({
  product: name.optional().describe('Replaces the product that the records name.'),
  prefix: idPrefix.optional().describe("Starts these bugs' ids, to keep two trackers apart."),
  fields: z
    .record(z.string(), name)
    .optional()
    .describe('Names for custom fields, by id or by their own name.'),
  attributes: z
    .record(z.string(), z.string())
    .optional()
    .describe('AsciiDoc attributes, for these release notes only.'),
});

const SYNCED = TRACKERS.filter(({ syncSettings }) => syncSettings);
const WITH_ACCOUNTS = listTitles(SYNCED.filter(({ syncSettings }) => syncSettings?.hasAccounts));

export const trackerSchema = z
  .strictObject({
    type: z.enum(SYNCED.map((tracker) => tracker.name)).describe('The kind of tracker.'),
    url: trackerUrl
      .refine(
        (url) => !/[?#]/.test(url) && !URL.parse(url)?.password,
        'must be the address of the tracker alone; the search belongs in `query`',
      )
      .describe('The address of the tracker, or of its API where that has a host of its own.'),
    query: name.describe(
      SYNCED.map(({ title, syncSettings }) => `${title}: ${syncSettings?.query}.`).join(' '),
    ),
    tokenEnv: variableName
      .optional()
      .describe('The environment variable that holds a token. Without it, sync is anonymous.'),
    email: name
      .optional()
      .describe(`For ${WITH_ACCOUNTS} Cloud, the account that the token belongs to.`),
    gateway: trackerUrl
      .optional()
      .describe(
        "With `email`, for a site under a name of your own: the vendor's gateway for tokens with scopes.",
      ),
    style: z
      .enum(SYNCED.flatMap(({ syncSettings }) => syncSettings?.styles ?? []))
      .optional()
      .describe("The tracker's variant, where its address does not show it."),
    publishPrivate: z
      .boolean()
      .optional()
      .describe('Publishes a repository or a project that only the token can read.'),
    allowHttp: z.boolean().optional().describe('Sends the token to an http:// address.'),
    allowEmpty: z
      .boolean()
      .optional()
      .describe('Believes the tracker when every bug is gone at once.'),
    timeout: wholeNumber(1, 3600)
      .optional()
      .describe('Seconds to wait for one reply. By default, 150.'),
    retries: wholeNumber(0, 20)
      .optional()
      .describe('How often to repeat a request after a passing fault. By default, 6.'),
    maxWait: wholeNumber(0, 86_400)
      .optional()
      .describe('The longest wait for a rate limit, in seconds. By default, 3700.'),
    ...readingSchema.shape,
  })
  .superRefine(({ type, style, email, gateway }, context) => {
    const refuse = (key: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [key], message });
    const { styles = [], hasAccounts } = findTracker({ tracker: type })?.syncSettings ?? {};
    if (style && !styles.includes(style)) {
      refuse(
        'style',
        styles.length > 0
          ? `is "${style}", but for ${type} must be one of: ${styles.join(', ')}`
          : `does not apply to ${type}`,
      );
    }
    if (email && !hasAccounts) refuse('email', `does not apply to ${type}`);
    if (gateway && !email)
      refuse('gateway', `applies only to ${WITH_ACCOUNTS} Cloud, with \`email\``);
  });

export type TrackerSettings = z.infer<typeof trackerSchema>;
