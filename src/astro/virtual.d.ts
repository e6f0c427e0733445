declare module 'virtual:bugbook/snapshot' {
  export const file: string;
  export const placement: import('./virtual-modules.ts').Placement;
}

declare module 'virtual:bugbook/parts' {
  export const Header: typeof import('./parts/Header.astro').default;
  export const Footer: typeof import('./parts/Footer.astro').default;
  type BugPart = typeof import('./parts/Title.astro').default;
  export const Title: BugPart,
    Facts: BugPart,
    Symptom: BugPart,
    Versions: BugPart,
    Workaround: BugPart,
    Cause: BugPart,
    Fix: BugPart,
    ReleaseNote: BugPart,
    Report: BugPart,
    Related: BugPart,
    Discussion: BugPart;
}
