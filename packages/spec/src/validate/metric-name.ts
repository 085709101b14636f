export const metricName = /^[a-zA-Z_]\w*$/;
export const metricNameRule = "must contain only alphanumeric characters or '_', and not begin with a digit";
