/** The native cluster's addresses. */

export const nodeName = 'tiphys';
export const nodeAddress = '10.244.0.1';
export const podRange = '10.244.0.0/22';
export const serviceRange = '10.96.0.0/16';
export const apiServiceAddress = '10.96.0.1';
export const apiPort = 6443;
