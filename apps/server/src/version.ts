/** The release of Argo Workflows whose API this is. Clients compare it with their own. */
export const argoVersion = 'v4.1.2';
