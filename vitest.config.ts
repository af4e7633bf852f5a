import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,fixtures}/**/*.test.ts"],
    chaiConfig: { truncateThreshold: 400 },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
