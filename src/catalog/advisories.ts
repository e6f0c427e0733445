import { advisoryKey } from '../versions/advisory.ts';
import { distinct } from '../text/distinct.ts';
import type { Shipment } from '../bug/shipment.ts';
import type { Entry } from './entry.ts';

export interface Advisory {
  /** Every spelling under which it is cited, that of the release notes first. */
  names: string[];
  shipments: Shipment[];
  fixes: Entry[];
}

export function advisoriesOf(entries: Entry[], shipments: Shipment[]): Advisory[] {
  const advisories = new Map<string, Advisory>();
  const advisoryFor = (name: string): Advisory => {
    const advisory = advisories.getOrInsert(advisoryKey(name), {
      names: [],
      shipments: [],
      fixes: [],
    });
    advisory.names = distinct([...advisory.names, name]);
    return advisory;
  };
  for (const shipment of shipments) {
    for (const advisory of distinct(shipment.advisories.map(advisoryFor)))
      advisory.shipments.push(shipment);
  }
  for (const entry of entries) {
    const shipped = [...entry.histories.values()].flatMap(({ fixes }) =>
      fixes.flatMap(({ advisory, via }) => (!via && advisory) || []),
    );
    for (const advisory of distinct([...(entry.bug.advisories ?? []), ...shipped].map(advisoryFor)))
      advisory.fixes.push(entry);
  }
  return [...advisories.values()];
}
