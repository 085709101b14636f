import { tiphysVersion } from '@tiphys/core';
import type { Operations } from '../operation.ts';
import { argoVersion } from '../version.ts';

export const infoService: Operations = {
  GetInfo: {
    access: 'anyCaller',
    async run(_request, { installation: { managedNamespace, config } }) {
      return { managedNamespace, links: config.links, columns: config.columns, navColor: config.navColor };
    },
  },

  GetVersion: {
    access: 'anyCaller',
    run: async () => ({
      version: `${argoVersion}+tiphys.${tiphysVersion}`,
      gitTag: `v${tiphysVersion}`,
      compiler: `node ${process.version}`,
      platform: `${process.platform}/${process.arch === 'x64' ? 'amd64' : process.arch}`,
    }),
  },

  GetUserInfo: { access: 'anyCaller', run: async (_request, { identity }) => identity },

  /** Argo's UI reports each page that it opens. Tiphys keeps no record of that. */
  CollectEvent: { access: 'anyCaller', run: async () => ({}) },
};
