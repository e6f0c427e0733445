import { fixedIn, jiraIssue } from './exports.ts';

export const SEGMENT =
  'ERROR segment 12 of the journal cannot be replayed: checksum differs from its header';
export const STALL = 'INFO: rcu_sched detected stalls on CPUs/tasks: { 3} (t=60002 jiffies)';
export const UNIT = 'systemd[1]: Unit weir.service entered failed state.';
export const MODULE = "ImportError: No module named 'paddlewheel'";

export const quoting = (key, summary, lines, fields = {}) =>
  jiraIssue(key, {
    summary,
    description: `{noformat}\n${lines.join('\n')}\n{noformat}`,
    ...fields,
  });

export const routine = (count) =>
  Array.from(
    { length: count },
    (_, line) => `Jan 02 14:07:33 box weir[9]: served request ${line} in 4 ms`,
  );

/** Bugs that quote logs of several shapes. */
export const loggedBugs = () => [
  quoting('LF-1', 'Broker will not start', [`2026-03-01 10:00:00 ${SEGMENT}`], {
    comments: ['Workaround: delete the last segment and start the broker again.'],
    ...fixedIn('2.1.0'),
  }),
  quoting('LF-2', 'Guest freezes', [`[ 812.004411] ${STALL}`], fixedIn('2.0.0')),
  quoting('LF-3', 'Plugin does not load', [MODULE]),
  quoting('LF-4', 'Router stays pending', ['router-1-x7k2p   0/1   ImagePullBackOff   0   5m']),
  quoting('LF-5', 'Backup stops', ['error: backup helper of the weir ended with exit code 137']),
  quoting(
    'LF-6',
    'Slow boot',
    ['alpha', 'beta', 'gamma', 'delta', 'omega'].map(
      (name) => `Mar 01 10:00:00 lab weir[1]: mounted the ${name} volume`,
    ),
  ),
  ...Array.from({ length: 10 }, (_, index) =>
    quoting(`LF-${100 + index}`, `Service dies ${index}`, [`Mar 01 10:00:00 lab ${UNIT}`]),
  ),
];
