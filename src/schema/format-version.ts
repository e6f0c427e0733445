import { z } from 'zod';

/** Of what users store: pages, releases, restrictions and sync state. Raised when those change. */
export const FORMAT_VERSION = 2;

/** Each version so far only added keys, so the current schemas read the earlier ones too. */
export const storedFormatVersion = z.int().min(1).max(FORMAT_VERSION);
