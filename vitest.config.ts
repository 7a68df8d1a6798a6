import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,bench,build}/**/*.test.ts'],
    setupFiles: ['build/test-data-folder.ts'],
    env: { TF_CPP_MIN_LOG_LEVEL: '3' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
