/** Makes a test of whether a key is one that it has not been given before. */
export function staysDistinct(): (key: unknown) => boolean {
  const seen = new Set();
  return (key) => seen.size < seen.add(key).size;
}
