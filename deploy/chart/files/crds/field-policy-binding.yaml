# Generated from packages/core by `npm run generate`.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: fields.argoproj.io
spec:
  policyName: fields.argoproj.io
  validationActions:
    - Deny
