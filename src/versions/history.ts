/** Something known about one version. `via` names the clone or original that it is known from. */
interface Event {
  via?: string;
}

export interface Sighting extends Event {
  version: string;
  /** Listed as a known issue in the release notes, which speak for the rest of the stream. */
  isListed?: boolean;
}

/** A fix that reached users: in a release, or in an advisory between two releases. */
export interface Fix extends Event {
  stream: string;
  version?: string;
  date?: string;
  advisory?: string;
}

/** `abandoned`: real, but closed without a fix. `settled`: fixed, rejected, or not known. */
export type Standing = 'open' | 'abandoned' | 'settled';

/** All that a verdict is drawn from, for one bug in one product. It is small enough to send to a browser. */
export interface History {
  standing: Standing;
  isNoDefect?: boolean;
  /** The day on which the tracker closed it as fixed. */
  fixedOn?: string;
  /** The resolution, if the tracker did not accept the report. */
  rejectedAs?: string;
  sightings: Sighting[];
  fixes: Fix[];
  /** Builds in which the fix was merged or verified. They may never have shipped. */
  testBuilds: string[];
}
