export const LIMITS = {
  commandBytes: 4 * 1024 * 1024,
  bytesOutsideHeredocs: 256 * 1024,
  pipelineStages: 1000,
  nesting: 100,
  commands: 20_000,
  expansions: 400_000,
} as const;

const DESCRIPTIONS: Readonly<Record<keyof typeof LIMITS, string>> = {
  commandBytes: "4 MB a command",
  bytesOutsideHeredocs: "256 KB outside heredoc bodies",
  pipelineStages: "1,000 stages in a pipeline",
  nesting: "100 levels of nesting",
  commands: "20,000 commands",
  expansions: "400,000 expansions",
};

export const describeLimit = (limit: keyof typeof LIMITS): string => DESCRIPTIONS[limit];
