import { expect, test } from "vitest";
import { requestIn } from "./request.ts";

test.each(["\n", "\r\n", "\r"])("a list whose lines end in %j is several goals", (end) =>
  expect(requestIn(["In the shop", "1. fix it", "2. test it"].join(end)).goals).toEqual(["fix it", "test it"]),
);
