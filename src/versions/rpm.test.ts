import { describe, expect, it } from 'vitest';
import { compareBuilds, compareLabels, distributionTag, formatBuild, parseBuild } from './rpm.ts';

describe('parseBuild', () => {
  it.each([
    ['lantern-2.4-1.fc40', 'lantern', '2.4-1.fc40'],
    ['  lantern-libs-2.4-1.fc40.x86_64\n', 'lantern-libs', '2.4-1.fc40'],
    ['lantern-2:2.4-1.fc40.noarch', 'lantern', '2:2.4-1.fc40'],
    ['2:lantern-2.4-1.el7_3.2.ppc64le', 'lantern', '2:2.4-1.el7_3.2'],
    ['/tmp/out/lantern-2.4~rc1-1.fc40.src.rpm', 'lantern', '2.4~rc1-1.fc40'],
    [
      'lantern.x86_64    2:2.4^20240102git1f-3.fc40   @updates',
      'lantern',
      '2:2.4^20240102git1f-3.fc40',
    ],
    ['lantern   noarch   610-1.fc40   fedora   10 M', 'lantern', '610-1.fc40'],
    ['lantern-2.4-1.fc40.x86_64   12 Mar 2024', 'lantern', '2.4-1.fc40'],
    ['lantern 2.4-1', 'lantern', '2.4-1'],
    ['java-1.8.0-lantern-1.8.0.5-1.b14.fc40', 'java-1.8.0-lantern', '1.8.0.5-1.b14.fc40'],
    ['389-lantern-c++-svn407-18.fc40.1', '389-lantern-c++', 'svn407-18.fc40.1'],
    [
      'lantern-1.2-3.module+el8.4.0+1234+abcdef12.s390x',
      'lantern',
      '1.2-3.module+el8.4.0+1234+abcdef12',
    ],
    ['lantern-devel-2.4.1', 'lantern-devel', '2.4.1'],
    ['lantern-2024b-1', 'lantern', '2024b-1'],
    ['2.4-1.fc40.x86_64', undefined, '2.4-1.fc40'],
    ['1:2.4-1', undefined, '1:2.4-1'],
  ])('reads %j', (typed, name, label) => {
    const build = parseBuild(typed);
    expect([build.name, formatBuild({ ...build, name: undefined })]).toEqual([name, label]);
  });

  it.each(['', '2.4.1', '26', 'lantern', 'lantern-devel', '2.4.0-beta.1', 'see the parent'])(
    'finds no build in %j',
    (typed) => expect(parseBuild(typed)).toBeUndefined(),
  );
});

it.each([
  ['1.fc40', 'fc40'],
  ['18.fc25.1', 'fc25'],
  ['3.el7_3.2', 'el7'],
  ['3.el7ev', 'el7'],
  ['3.module+el8.4.0+1234+abcdef12', 'el8'],
  ['3.module_f38+1234+abcdef12', 'fc38'],
  ['0.1.fc12ab9.el9', 'el9'],
  ['0.1.fc12ab9', undefined],
  ['0.1.f12ab9', undefined],
  ['3', undefined],
])('finds the distribution of the release %s', (release, tag) => {
  expect(distributionTag({ release })).toBe(tag);
});

describe("RPM's order", () => {
  it('sorts tildes, carets, letters and numbers', () => {
    const sorted = `1.0~~ 1.0~rc1~git1 1.0~rc1 1.0~rc1^git1 1.0~rc2 1.0 1.0^ 1.0^git1~pre 1.0^git1
      1.0^20240101 1.0A 1.0a 1.0aa 1.0.0 1.0.1 1.9 1.10 1.9007199254740992 1.9007199254740993 2`.split(
      /\s+/,
    );
    for (const [i, a] of sorted.entries())
      for (const [j, b] of sorted.entries())
        expect(compareLabels(a, b), `${a} and ${b}`).toBe(Math.sign(i - j));
  });

  it.each([
    ['1.05', '1.5'],
    ['1_0', '1.0'],
    ['1..0+', '1.0'],
    ['1a', '1.a'],
  ])('takes %s for %s', (a, b) => expect(compareLabels(a, b)).toBe(0));

  it.each([
    ['a-2:1.0-1', 'a-1:9.0-1', 1],
    ['a-2:1.0-1', 'a-1.1-1', -1],
    ['a-1.0-10.fc40', 'a-1.0-9.fc40', 1],
    ['a-1.0-3.el7_3.1', 'a-1.0-3.el7', 1],
    ['a-1.0', 'a-1.0-9', 0],
  ])('compares %s with %s', (a, b, order) => {
    expect(compareBuilds(parseBuild(a), parseBuild(b))).toBe(order);
  });
});
