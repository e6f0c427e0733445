const comment = (source, number) => ({ number, body: { syntax: 'plain', source } });

export const readers = {
  json: {
    recognises: (value) => 'hole' in value,
    read: ({ hole, talk: [report, ...replies], ...fields }) => [
      {
        kind: 'bug',
        reference: { tracker: 'burrow', key: String(hole), origin: 'https://burrow.example.com' },
        fields,
        description: comment(report, 0),
        discussion: {
          comments: replies.map((text, index) => comment(text, index + 1)),
          isWhole: true,
        },
      },
    ],
  },
  exportSyntax: /"hole":/,
  hints: { formats: 'a dig log' },
};
