/** Workflows start many small pods at once. */
export const busyKubelet = {
  kubeAPIQPS: 500,
  kubeAPIBurst: 1000,
  registryPullQPS: 0,
  serializeImagePulls: false,
};

/** Flags of the scheduler and the controller manager, of which there is one each. */
export const busyControlLoop = { 'leader-elect': false, 'kube-api-qps': 500, 'kube-api-burst': 1000 };

/** A flag for one node: there is nowhere to move pods to when a busy machine makes it miss a heartbeat. */
export const patientWithNodes = { 'node-monitor-grace-period': '10m' };
