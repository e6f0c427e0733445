import { z } from 'zod';
import { parseJson } from '../schema/parse.ts';
import { FORMAT_VERSION, storedFormatVersion } from '../schema/format-version.ts';
import { LISTING_KINDS, type Shipment } from '../bug/shipment.ts';
import { storedUrl } from '../bug/schema.ts';

const schema = z.strictObject({
  formatVersion: storedFormatVersion,
  shipments: z.array(
    z.strictObject({
      product: z.string(),
      isProductGuessed: z.boolean().optional(),
      stream: z.string(),
      version: z.string().optional(),
      date: z.iso.date().optional(),
      isFromTracker: z.boolean().optional(),
      isFromKnownIssues: z.boolean().optional(),
      isPrerelease: z.boolean().optional(),
      isYanked: z.boolean().optional(),
      advisories: z.array(z.string()),
      listings: z.array(
        z.strictObject({
          kind: z.enum(LISTING_KINDS),
          bugs: z.array(z.strictObject({ id: z.string(), url: storedUrl.optional() })),
          title: z.string().optional(),
          component: z.string().optional(),
          note: z.string(),
        }),
      ),
    }),
  ),
});

export function readReleases(json: string, file: string): Shipment[] {
  return parseJson(json, schema, file).shipments;
}

export function writeReleases(shipments: Shipment[]): string {
  return `${JSON.stringify(schema.parse({ formatVersion: FORMAT_VERSION, shipments }), null, 2)}\n`;
}
