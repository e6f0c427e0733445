import { z } from 'zod';

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** What a person may write for a schema, in the form that editors understand. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      // A number is read as the text that it is written as.
      if (jsonSchema.type === 'string' && !jsonSchema.enum)
        Object.assign(jsonSchema, { type: ['string', 'number'] });
    },
  });
}

/** The keys that are allowed at a place in a document. */
export function keysAt(schema: z.ZodType, path: PropertyKey[]): string[] {
  let place: JsonSchema | undefined = jsonSchemaOf(schema);
  for (const key of path)
    place = (typeof key === 'number' ? place?.items : place?.properties?.[String(key)]) as
      JsonSchema | undefined;
  return Object.keys(place?.properties ?? {});
}
