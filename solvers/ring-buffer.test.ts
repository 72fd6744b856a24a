import { expect, test } from "vitest";
import { RingBuffer } from "./ring-buffer.js";

function pushAll(ring: RingBuffer, values: number[]) {
  for (const value of values) {
    ring.makeRoomForFour();
    ring.push(value);
  }
}
const shiftSome = (ring: RingBuffer, count: number) => Array.from({ length: count }, () => ring.shift());
const upTo = (count: number) => [...Array(count).keys()];

test("wraps round its storage without growing", () => {
  const ring = new RingBuffer();
  const { capacity } = ring;
  for (let lap = 0; lap < 20; lap++) {
    pushAll(ring, upTo(7));
    expect(shiftSome(ring, 7)).toEqual(upTo(7));
  }
  expect(ring.capacity).toBe(capacity);
});

test.each(upTo(17))("keeps its order when it grows with its head at %i", (head) => {
  const ring = new RingBuffer();
  for (const value of upTo(head)) {
    pushAll(ring, [value]);
    ring.shift();
  }
  pushAll(ring, upTo(100));
  expect(ring.capacity).toBe(128);
  expect(shiftSome(ring, ring.size)).toEqual(upTo(100));
});
