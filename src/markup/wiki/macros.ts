export interface Macro {
  name: 'code' | 'noformat' | 'html' | 'quote' | 'panel';
  title?: string;
  language?: string;
  body: string;
}

/** Stands in for a macro in the text around it. NUL cannot occur in cleaned text. */
export const MACRO_MARK = /\0(\d+)\0/;

/**
 * Replaces each macro with a mark and adds it to `macros`, so that the lines around it can be
 * read as lists and tables whatever the macro holds. An unclosed macro runs to the end, as in Jira.
 */
export function liftMacros(source: string, names: Macro['name'][], macros: Macro[]): string {
  if (!source.includes('{')) return source;
  // `{code java}` is a mistyped macro, but `{html file attached}` is plain text.
  const opener = new RegExp(
    String.raw`(?<![\\{])\{(${names.join('|')})(?:(?::| (?=[^\s{}]{0,40}\}|\w+ ?=))([^{}\n]{0,300}))?\}`,
    'gi',
  );
  let result = '';
  let position = 0;
  for (let match; (match = opener.exec(source)); opener.lastIndex = position) {
    const name = match[1]?.toLowerCase() as Macro['name'];
    const closer = new RegExp(String.raw`\{${name}\}|$`, 'gi');
    closer.lastIndex = opener.lastIndex;
    const end = closer.exec(source);
    result += `${source.slice(position, match.index)}\0${macros.length}\0`;
    macros.push({
      name,
      ...parseParameters(match[2]),
      body: source.slice(opener.lastIndex, end?.index),
    });
    position = closer.lastIndex;
  }
  return result + source.slice(position);
}

function parseParameters(parameters = ''): Pick<Macro, 'title' | 'language'> {
  const parsed: Pick<Macro, 'title' | 'language'> = {};
  for (const parameter of parameters.split('|')) {
    const [, name, value = ''] = /^\s*(?:(\w+)\s*=)?\s*"?(.*?)"?\s*$/.exec(parameter) ?? [];
    const isLanguage = name ? /^lang(uage)?$/i.test(name) : /^[\w+#-]+$/.test(value);
    if (isLanguage) parsed.language = value === 'none' ? undefined : value;
    else if (!name || /^title$/i.test(name)) parsed.title ||= value;
  }
  return parsed;
}
