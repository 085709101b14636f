// A file of its own: once bundled, `import()` of a CommonJS package has no named exports.
export { DefaultCredentialsProvider } from '@alicloud/credentials';
