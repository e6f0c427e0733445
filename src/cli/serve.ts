import { preview, watch } from '../build/serve.ts';
import { say, sayDiagnostic } from './messages.ts';
import type { Run } from './run.ts';

export async function serve(
  run: Run,
  options: { port: number; watch?: boolean },
): Promise<{ url: string }> {
  const { url } = options.watch
    ? await watch(run.openFolder, options.port, sayDiagnostic)
    : await preview(run.site, options.port);
  say(`Serving ${url}${options.watch ? ', and showing each change,' : ''} until you press Ctrl-C.`);
  return { url };
}
