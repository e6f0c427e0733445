import { defineConfig } from 'astro/config';
import bugbook from './src/astro/integration.ts';

// The example site in content/, for `astro dev` and `astro build`.
export default defineConfig({ integrations: [bugbook()] });
