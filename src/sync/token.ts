import type { TrackerSettings } from '../settings/trackers.ts';
import { InputError } from '../problems/diagnostic.ts';

/** A missing token is an error: going on anonymously would make bugs look hidden. */
export function tokenOf({ tokenEnv }: TrackerSettings): string | undefined {
  if (!tokenEnv) return undefined;
  const token = process.env[tokenEnv]?.trim();
  if (!token) {
    throw new InputError({
      message: `the environment variable ${tokenEnv} is not set`,
      hint: 'Put the token in it, or remove `tokenEnv` to sync anonymously.',
    });
  }
  if (/[^!-~]/.test(token)) {
    throw new InputError({
      message: `${tokenEnv} holds a space, a line break or another character that no token has`,
      hint: 'Set it to the token alone.',
    });
  }
  return token;
}

export const basicLogin = (email: string, token: string): string =>
  Buffer.from(`${email}:${token}`).toString('base64');

/** Gives a function that blanks the token in every form in which it is sent. */
export function redactor(token?: string, email?: string): (text: string) => string {
  if (!token) return (text) => text;
  const forms = [
    ...(email ? [basicLogin(email, token)] : []),
    new URLSearchParams({ token }).toString().slice('token='.length),
    token,
  ];
  return (text) => forms.reduce((rest, form) => rest.replaceAll(form, '[token]'), text);
}
