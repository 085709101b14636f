import { runningCluster } from '@tiphys/cluster';
import { connect } from '@tiphys/kube';

/** The cluster of `tiphys up`. */
export const cluster = await runningCluster();

/** An administrator's client. */
export const client = await connect({ kubeconfig: cluster.kubeconfig, userAgent: 'tiphys-e2e' });

/** Where Tiphys is installed. */
export const systemNamespace = 'argo';
