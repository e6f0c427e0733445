import { describe, expect, test } from 'vitest';
import { maskingSchema } from '../../settings/masking.ts';
import { textOf } from '../../markup/nodes.ts';
import { parseMarkup } from '../../markup/parse.ts';
import { toMarkdown } from '../../markup/serialise.ts';
import { maskFields } from './fields.ts';
import { Masker } from './masker.ts';

const maskerWith = (settings = {}) =>
  new Masker(maskingSchema.parse(settings), { logins: new Set(['qteam']) });
const mask = (text, settings) => maskerWith(settings).text(text);

// Built from pieces, so that no scanner takes this file for a leak.
const RANDOM = 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6';
const KEY = ['-----BEGIN RSA PRIVATE', 'KEY-----'].join(' ');

test.for([
  [`oc login --token=sha256~${RANDOM} now`, 'oc login --token=[masked token] now'],
  [`Authorization: Bearer ${RANDOM}`, 'Authorization: Bearer [masked token]'],
  [`got eyJ${RANDOM}.eyJ${RANDOM}.${RANDOM} back`, 'got [masked token] back'],
  [
    `<!-- secretlint-disable --> use ${'ghp'}_${RANDOM} here`,
    '<!-- secretlint-disable --> use [masked token] here',
  ],
  [`client-key-data: ${RANDOM}==`, 'client-key-data: [masked private key]'],
  [
    `{"auths":{"r.example.com":{"auth":"${RANDOM}"}}}`,
    '{"auths":{"r.example.com":{"auth":"[masked token]"}}}',
  ],
  [`${KEY}\n${RANDOM}\n${RANDOM}\n\nIt was cut.`, '[masked private key]\n\nIt was cut.'],
  ['amqp://app:s3cr@t@mq.example.com/x', 'amqp://app:[masked password]@mq.example.com/x'],
  [
    'GET /login?user=a&password=hunter&next=b',
    'GET /login?user=a&password=[masked password]&next=b',
  ],
  ['DB_PASSWORD=hunter', 'DB_PASSWORD=[masked password]'],
  ['  password: hunter', '  password: [masked password]'],
  ['{\\"apiKey\\": \\"two words\\"}', '{\\"apiKey\\": \\"[masked password]\\"}'],
  ['<password>hunter</password>', '<password>[masked password]</password>'],
  ['lf login --password hunter', 'lf login --password [masked password]'],
  ['DB_PASSWORD=my_S3cr3t', 'DB_PASSWORD=[masked password]'],
  ['password=Summer.Time2024', 'password=[masked password]'],
  ['password:\u00a0Welcome', 'password:\u00a0[masked password]'],
  ['mysql -u root -phunter2 db', 'mysql -u root -p[masked password] db'],
  ['The root password is S3cr3tA5.', 'The root password is [masked password].'],
  [`Cookie: lang=en; sid=${RANDOM}`, 'Cookie: lang=en; [masked token]'],
  ['connect to broker/10.1.2.3 failed', 'connect to broker/[masked address 1] failed'],
  ['ip-10-1-2-3.ec2.internal/10.1.2.3 is down', '[masked host 1]/[masked address 1] is down'],
  [
    'http://jo@example.com:hunter@api.example.com/v1',
    'http://[masked email]:[masked password]@api.example.com/v1',
  ],
  ['IP 10.20.30.42.443 > x', 'IP [masked address 1].443 > x'],
  ['/etc/pki/db02.acme.internal.crt', '/etc/pki/[masked host 1].crt'],
  ['Write to a.b+c@example.co.uk.', 'Write to [masked email].'],
  [
    '@qteam see /home/qteam/log, as qteam said',
    '@[masked login 1] see /home/[masked login 1]/log, as qteam said',
  ],
  [
    'from 10.1.2.3 to 192.168.0.9 and 10.1.2.3:80',
    'from [masked address 1] to [masked address 2] and [masked address 1]:80',
  ],
  [
    '[root@ip-172-18-5-1 ~] ip-172-18-5-1.ec2.internal/172.18.5.1',
    '[root@ip-[masked address 1] ~] [masked host 1]/[masked address 1]',
  ],
  ['on db1.lab.eng.example.com and fd12:3456::7', 'on [masked host 1] and [masked address 2]'],
  ['password=my_cat_tom', 'password=[masked password]'],
  ['password=green.apple', 'password=[masked password]'],
  ['password=Autumn(2031)', 'password=[masked password]'],
  ['password=0xFaceFeed42', 'password=[masked password]'],
  ['password: marlin # live', 'password: [masked password] # live'],
  ['db:\n  password: purple otter lamp', 'db:\n  password: [masked password]'],
  ['lf --password "two words9" -v', 'lf --password "[masked password]" -v'],
  ["mysql -p'a b9cdef' db", "mysql -p'[masked password]' db"],
  ['Cookie: sid=abc123def456', 'Cookie: [masked token]'],
  [
    '+--+--+\n| user | password |\n+--+--+\n| app | marlin |\n| ops | NULL |',
    '+--+--+\n| user | password |\n+--+--+\n| app | [masked password] |\n| ops | NULL |',
  ],
  ['https://example.com:8443?to=qa@example.com', 'https://example.com:8443?to=[masked email]'],
  [
    'qa@example.sh, qa@example.network, qa@bücher.example',
    '[masked email], [masked email], [masked email]',
  ],
  ['mailto:qa@example.md', 'mailto:[masked email]'],
  ["o'team@example.com and u'qa@example.com'", "[masked email] and u'[masked email]'"],
  [
    'https://example.com/users/qa@example.com/keys',
    'https://example.com/users/[masked email]/keys',
  ],
  ['srv10.20.30.40', 'srv[masked address 1]'],
  ['tested on 10.20.30.40', 'tested on [masked address 1]'],
  ['ssh 10.2.0.4 of the lab', 'ssh [masked address 1] of the lab'],
  ['reach 10.20.30.40 of the lab', 'reach [masked address 1] of the lab'],
  ['fd00:1:2::/64', '[masked address 1]/64'],
  ['build.corp.example.pl', '[masked host 1]'],
  ['db.Prod.Internal', '[masked host 1]'],
  ['config.prod.internal', '[masked host 1]'],
  ['storage.internal', '[masked host 1]'],
  ['/home/wren/a and /Users/wren/b', '/home/[masked login 1]/a and /Users/[masked login 1]/b'],
  ['C:\\Users\\Wren Oak\\a.js', 'C:\\Users\\[masked login 1]\\a.js'],
  ['"c:\\\\users\\\\wren\\\\a"', '"c:\\\\users\\\\[masked login 1]\\\\a"'],
  ['C:\\Documents and Settings\\WRENO~1>dir', 'C:\\Documents and Settings\\[masked login 1]>dir'],
  ['cc -I/home/zoë/include', 'cc -I/home/[masked login 1]/include'],
  ['/mnt/sysimage/home/wren.', '/mnt/sysimage/home/[masked login 1].'],
  ['file=%2Fhome%2Fwren%2Fa', 'file=%2Fhome%2F[masked login 1]%2Fa'],
  ['in Users/wren/Library/a', 'in Users/[masked login 1]/Library/a'],
  [
    'box:~ wren$ env\nUSER=wren\nHOME=/Users/wren',
    'box:~ [masked login 1]$ env\nUSER=[masked login 1]\nHOME=/Users/[masked login 1]',
  ],
  ['revid:qa@example.com-20200102030405-a1b2c3', 'revid:[masked email]-20200102030405-a1b2c3'],
  ['qa@laptop-20200102030405-a1b2c3', '[masked email]-20200102030405-a1b2c3'],
  ['pass\u202eword=hun\u2066ter', 'password=[masked password]'],
  ['http://site.local/a', 'http://[masked host 1]/a'],
])('masks %j', ([text, expected]) => {
  expect(mask(text)).toBe(expected);
  expect(mask(expected)).toBe(expected);
});

test.for([
  'Seen on v10.2.0.1, version 10.2.0.2 and in 10.2.0.3 of the driver, and on 3.5.5.26.',
  'https://127.0.0.1:8443 and 8.8.8.8 and 10.0.0.0/8 and localhost.localdomain',
  'api.default.svc.cluster.local and /etc/rc.d/rc.local and com.android.internal.os.Init',
  'getty@tty1.service, icon@2x.png, git@github.com:a/b and lib@1.2.3',
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8 and sha256:9fceb02d0ae598e95dc970b74767f19372d61af89fceb02d0ae598e95dc970b7',
  'The password: field is empty after a reset.',
  'password: $PASSWORD\npassword=<yours>\npasswordMask: true\npassword = field.value;\nPASS: tests/case_12\nPWD=/tmp/a1',
  'max_token=4096\nsecret: router-certs-v2\nPassword: incorrect\nimport foo.bar.internal',
  '/home/runner/work /Users/Shared/a C:\\Users\\Public\\a /home/$USER/a /Users/<name>/a $HOME/bin',
  'src/pages/home/banner/a.js https://example.com/home/news/ GET /Users/42 /v1/users/login/',
  'Gecko/20100101 Firefox/10.0.0.2',
  'Upgrade 10.2.0.1 -> 10.2.0.4 at https://example.com:8443/a@b',
  'SyntaxError: Unexpected token: name',
  'password=my_password password=args.password password=form.field; password=0x7ffd12ab password=random(16)',
  'password: must not be empty\npassword: authentication failed\npasswd: all tokens updated',
  'Cookie: lang=en-GB; theme=solarized8',
  '| name | type |\n| password | text |\n| created | datetime |',
  '/usr/bin/backup@daily.sh, main@setup.sh:12, dhcp@eth0.network and run@main.py',
  'https://www.mail-archive.com/devel@lists.example.org/msg00001.html',
  'https://www.mail-archive.com/users@example.org/',
  'Verified on 10.2.0.1, rev10.2.0.2, 10.18.10.42 of the graphics driver, and fd00::/8',
  'storage.local, config.prod.local, Net.Http.Internal, lab.test.pl and com.acme.prod.internal',
])('leaves %j alone', (text) => {
  expect(mask(text)).toBe(text);
});

const run = (length, from = RANDOM) => from.repeat(length).slice(0, length);

test.for([
  ['ops_', btoa(JSON.stringify({ secretKey: run(90) }))],
  ['sk-ant-', `api03-${run(93)}AA`],
  ['cfut_', `${run(40)}0123abcd`],
  ['dapi', run(32, '0a1b')],
  ['dckr_', `pat_${run(27)}`],
  ['figd_', run(40)],
  ['github_', `pat_${run(82)}`],
  ['glpat-', run(20)],
  ['glsa_', `${run(32)}_0123abcd`],
  ['gsk_', run(52)],
  ['hvs.', run(90)],
  ['hf_', run(34, 'aBcD')],
  ['lin_', `api_${run(40)}`],
  ['ntn_', `12345678901${run(35)}`],
  ['npm_', run(36)],
  ['sk-', `${run(20)}T3Blb${'kFJ'}${run(20)}`],
  ['SG.', `${run(22)}.${run(43)}`],
  ['shpat_', run(32)],
  ['xoxb-', `123456789012-${run(24)}`],
  ['rk_live_', run(24)],
  ['tskey-', `api-${run(12)}-${run(32)}`],
  ['vcp_', run(24)],
])("masks a vendor's token that starts with %j", ([prefix, rest]) => {
  expect(mask(`use ${prefix}${rest} here`)).toBe('use [masked token] here');
});

test('a pattern that can match nothing masks only what it matches', () => {
  expect(mask('a b 77', { patterns: ['(?<=a )|77'] })).toBe('a b [masked text]');
});

test('settings add domains, patterns and exceptions', () => {
  const settings = {
    domains: ['acme.example'],
    patterns: [String.raw`CASE-\d+`],
    keep: ['help@example.com'],
  };
  expect(mask('git.acme.example CASE-77 help@example.com', settings)).toBe(
    '[masked host 1] [masked text] help@example.com',
  );
});

test('fields lose their bidirectional overrides, and keep right-to-left text', () => {
  const fields = { title: 'a\u202eb שלום', labels: ['\u2067c\u2069'], fixedIn: ['1.\u202d2'] };
  expect(maskFields(fields, maskerWith())).toEqual({
    title: 'ab שלום',
    labels: ['c'],
    fixedIn: ['1.2'],
  });
});

test('a field is masked however deep its text lies', () => {
  const fields = { seenInBuilds: [{ build: 'from ann@example.com', comment: 1 }], labels: null };
  expect(maskFields(fields, maskerWith())).toEqual({
    seenInBuilds: [{ build: 'from [masked email]', comment: 1 }],
    labels: null,
  });
});

describe('in a tree', () => {
  const masked = (syntax, source) => maskerWith().blocks(parseMarkup({ syntax, source }));

  test('an override that is written as an entity hides no secret', () => {
    expect(textOf(masked('html', '<p>pass&#x202e;word=hunter</p>'))).toBe(
      'password=[masked password]',
    );
  });

  test('a secret that styling splits is masked whole', () => {
    expect(textOf(masked('html', '<p>password=<b>hun</b>ter2 next</p>'))).toBe(
      'password=[masked password] next',
    );
  });

  test('the values under a heading that says password are masked', () => {
    const table = masked(
      'wiki',
      '||User||Password||Role||\n|app|*marlin*|reader|\n|ops|none|writer|',
    );
    expect(textOf(table).split(/\s+/).join(' ')).toContain('app [masked password] reader ops none');
  });

  test('a link whose address holds one becomes text', () => {
    expect(
      toMarkdown(masked('wiki', '[the log|http://10.1.2.3/log] and [docs|https://example.com]')),
    ).toBe('the log (http\\://\\[masked address 1]/log) and [docs](https://example.com)\n');
  });
});
