/** Appended to a program that holds many mutants, this switches one of them on for a run. A program may have a `System` of its own. */
final class MutantSwitch {
  /** The request's note: a slot, a mutant, and how many microseconds the run may take. */
  private static final java.lang.String[] NOTE = java.lang.System.getProperty("gridbench.note").split(" ");
  private static final int SLOT = java.lang.Integer.parseInt(NOTE[0]);
  static final int MUTANT = java.lang.Integer.parseInt(NOTE[1]);
  private static final long DEADLINE = java.lang.System.nanoTime() + 1000 * java.lang.Long.parseLong(NOTE[2]);

  private static final java.util.BitSet reached = new java.util.BitSet();
  private static int ticks;
  private static boolean isLate;

  /** A run with no mutant says which slots it comes to. */
  static boolean isAt(int slot) {
    if (SLOT < 0 && !reached.get(slot)) {
      reached.set(slot);
      java.lang.System.err.print("\nreached slot " + slot + "\n");
    }
    return slot == SLOT;
  }

  /** A mutant may well loop for ever, and no thread can stop another. So every loop and every method comes by here. */
  static void tick() {
    if (++ticks % 1024 == 0) isLate = java.lang.System.nanoTime() > DEADLINE;
    if (isLate) throw new java.lang.Error("late");
  }

  static int asInt(int value) { return value; }
  static long asLong(long value) { return value; }
  static double asDouble(double value) { return value; }
  static char asChar(char value) { return value; }
  static boolean asBoolean(boolean value) { return value; }
}
