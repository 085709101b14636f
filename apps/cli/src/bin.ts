#!/usr/bin/env node
/** The `tiphys` of the installed package, which starts on Node 20. */
import { hasCurrentNode } from '@tiphys/scripts/node';

if (!hasCurrentNode) await import('./polyfills.ts');
await import('./main.ts');
