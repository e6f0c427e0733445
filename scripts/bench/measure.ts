import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

export interface Measure {
  seconds: number;
  /** Of the largest process. GNU time reports it; without that it is not measured. */
  megabytes?: number;
}

const GNU_TIME = '/usr/bin/time';
const hasGnuTime = process.platform === 'linux' && fs.existsSync(GNU_TIME);

export function measure(cwd: string, ...command: string[]): Measure {
  const [program = '', ...args] = hasGnuTime ? [GNU_TIME, '--format', '%M', ...command] : command;
  const started = performance.now();
  const { status, stderr } = spawnSync(program, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stderr?.slice(-2000)}`);
  const megabytes = hasGnuTime ? Number(stderr.trim().split('\n').at(-1)) / 1024 : undefined;
  return { seconds: (performance.now() - started) / 1000, megabytes };
}

export function inTurn(...steps: Measure[]): Measure {
  return {
    seconds: steps.reduce((sum, { seconds }) => sum + seconds, 0),
    megabytes: Math.max(...steps.map(({ megabytes }) => megabytes ?? 0)) || undefined,
  };
}

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
