import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,fixtures}/**/*.test.ts"],
    chaiConfig: { truncateThreshold: 400 },
    // Most tests wait for a process, so no core is kept free.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
