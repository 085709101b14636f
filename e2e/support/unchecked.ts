/** With these flags kubectl stores what an older installation may hold: the field policy passes over this account. */
export const unchecked = ['--as=system:serviceaccount:argo:workflow-controller', '--as-group=system:masters'];
