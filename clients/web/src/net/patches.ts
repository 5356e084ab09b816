// game_rules/protocol/patches.py makes these, and says how they read.

/** Leaves `old` as it was, and shares with it whatever has not changed. */
export function patched<Value>(old: Value, changes: unknown): Value {
  if (Array.isArray(changes)) return changes[0];
  const inner = { ...(changes as Record<string, unknown>) };
  const copy = Array.isArray(old) ? [...old] : { ...old };
  if (Array.isArray(copy) && inner.remove) {
    copy.splice(...(inner.remove as [number, number]));
    delete inner.remove;
  }
  for (const [key, change] of Object.entries(inner)) {
    Reflect.set(copy as object, key, patched(Reflect.get(copy as object, key), change));
  }
  return copy as Value;
}
