/** The same function, which works only once for each argument. An object's result lives only as long as the object. */
export function memoized<Value, Key = void>(compute: (key: Key) => Value): (key: Key) => Value {
  const [byObject, byValue] = [new WeakMap(), new Map()];
  return (key) => {
    const known = typeof key === "object" && key ? (byObject as Map<Key, Value>) : byValue;
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key);
  };
}
