/** Editing `id:key=value,key=value` text that Python has already put in its plain form. */

export const idOf = (spec: string): string => spec.split(":")[0];

export function givenIn(spec: string): Record<string, string> {
  const pairs = spec.split(":")[1]?.split(/,(?=\w+=)/) ?? [];
  return Object.fromEntries(pairs.map((pair) => pair.split("=")));
}

/** Empty `text` puts the setting back to its default. */
export function withSetting(spec: string, key: string, text: string): string {
  const pairs = Object.entries({ ...givenIn(spec), [key]: text.replace(/\s/g, "") })
    .filter(([, value]) => value)
    .map((pair) => pair.join("="));
  return pairs.length ? `${idOf(spec)}:${pairs}` : idOf(spec);
}
