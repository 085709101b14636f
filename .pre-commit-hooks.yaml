- id: tiphys-lint
  name: tiphys lint
  description: Checks Argo workflows and templates, with the tiphys on your PATH.
  language: system
  # A change to a template can break the files that use it, so all are read.
  entry: tiphys lint
  args: [.]
  pass_filenames: false
  files: \.(ya?ml|json)$
