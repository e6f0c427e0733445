import type { Build } from '../rpm.ts';

/** Endings that packaging guidelines keep for the parts of one source package. */
const USUAL_PART =
  /^(?:-(?:devel|libs?|common|core|data|docs?|static|headers|debuginfo|debugsource|javadoc|tests?))+$/;

/** `python3-requests` is built from `python-requests`. */
const withoutPythonVersion = (name: string): string => name.replace(/^python\d+-/, 'python-');

const stem = (name: string): string => name.toLowerCase().replace(/^(?:python\d*-|lib)/, '');

/**
 * Whether a build comes from a source package. A name alone may mislead, as `vagrant-libvirt` is
 * not part of `vagrant`, so an unusual one also needs a version that the source package has.
 */
export function isBuiltFrom(
  { name = '', version }: Build,
  source: string,
  isSourceVersion: (version: string) => boolean,
): boolean {
  const [own, parent] = [withoutPythonVersion(name), withoutPythonVersion(source)];
  if (own.toLowerCase() === parent.toLowerCase()) return true;
  if (own.startsWith(parent) && USUAL_PART.test(own.slice(parent.length))) return true;
  return `${stem(name)}-`.startsWith(`${stem(source)}-`) && isSourceVersion(version);
}
