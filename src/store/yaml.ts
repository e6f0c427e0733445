import { DEFAULT_SCALAR_STYLE_RULES, dump, SCALAR_STYLE, type ScalarStyleRule } from 'js-yaml';

/** Strings that some YAML 1.1 parser reads as a number, a date, a boolean or a Ruby symbol. */
const TYPED_IN_YAML_1_1 =
  /^(?:[-+]?(?:[\d_,:]*\.?[\d_]*(?:e[-+]?\d+)?|0[box][\da-f_,]+|\.inf|\.nan)|\d{4}-\d\d?-\d\d?(?:[t ] *\d\d?:.*)?|yes|no|on|off|true|false|null|:.*)$/i;

/** js-yaml leaves bare some strings that older parsers refuse or take for another type. */
const quoteForOlderParsers: ScalarStyleRule = (layout) => {
  const { node, style, flowOnly, presenterOptions } = layout;
  const isString = node.tag === presenterOptions.schema.defaultScalarTag.tagName;
  if (!isString || style !== SCALAR_STYLE.PLAIN) return;
  // Inside brackets, PyYAML ends a bare string at a question mark.
  if (TYPED_IN_YAML_1_1.test(node.value) || (flowOnly && node.value.includes('?')))
    layout.style = SCALAR_STYLE.SINGLE_QUOTED;
};

const { fallbackToDoubleQuoted, ...rules } = DEFAULT_SCALAR_STYLE_RULES;
const scalarStyleRules = [...Object.values(rules), quoteForOlderParsers, fallbackToDoubleQuoted];

/** Writes YAML that parsers of versions 1.1 and 1.2 read alike. */
export function toYaml(data: unknown): string {
  return dump(data, { flowLevel: 2, lineWidth: -1, noRefs: true, scalarStyleRules });
}
