import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import importOrder from './scripts/eslint-import-order.js';

const TESTS = ['**/*.test.ts', 'tests/e2e/**/*.ts'];

function forbidSql(outside, pattern, message) {
  const selector = `:matches(TemplateElement[value.raw=/${pattern}/], Literal[value=/${pattern}/])`;
  return {
    files: ['services/dispatch/src/**/*.ts'],
    ignores: [...TESTS, ...outside.map((folder) => `services/dispatch/src/${folder}/**`)],
    rules: { 'no-restricted-syntax': ['error', { selector, message }] },
  };
}

export default defineConfig(
  globalIgnores(['**/dist/', '**/gen/', '.karma/', '.tools/']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [typescript.configs.recommended],
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['{packages,services,tests}/*/src/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
      // A handler is async because its interface is, whether or not it has anything to wait for.
      '@typescript-eslint/require-await': 'off',
    },
  },
  {
    files: ['{packages,services}/*/src/**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { karma: { rules: { 'import-order': importOrder } } },
    rules: { 'karma/import-order': 'error' },
  },
  forbidSql(
    ['lifecycle', 'db'],
    'dispatch\\.jobs',
    'Only lifecycle/ and db/ know the layout of the jobs table.',
  ),
  {
    ...forbidSql(['lifecycle'], '(UPDATE|INTO|DELETE FROM) dispatch\\.jobs', 'Only lifecycle/ writes a job.'),
    files: ['services/dispatch/src/db/*.ts'],
  },
  {
    files: ['services/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^@karma-rpa/(gateway|registry|dispatch|notifier)$',
              message: 'Services meet only over gRPC.',
            },
          ],
        },
      ],
    },
  },
  { files: TESTS, languageOptions: { globals: globals.jest } },
);
