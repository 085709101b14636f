# Generated from packages/core by `npm run generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workflows.argoproj.io
  labels:
    workflows.argoproj.io/keep-on-uninstall: "true"
spec:
  group: argoproj.io
  scope: Namespaced
  names:
    kind: Workflow
    listKind: WorkflowList
    plural: workflows
    singular: workflow
    shortNames:
      - wf
  versions:
    - name: v1alpha1
      served: true
      storage: true
      additionalPrinterColumns:
        - name: Status
          type: string
          jsonPath: .status.phase
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: Progress
          type: string
          jsonPath: .status.progress
          priority: 1
        - name: Message
          type: string
          jsonPath: .status.message
      schema:
        openAPIV3Schema:
          type: object
          description: One run of a set of templates.
          required:
            - metadata
            - spec
          properties:
            metadata:
              type: object
            apiVersion:
              type: string
            kind:
              type: string
            spec:
              description: What is wanted.
              x-kubernetes-preserve-unknown-fields: true
              properties:
                affinity:
                  description: Which nodes and other pods the pods should be near or far from.
                    (Kubernetes's Affinity)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                automountServiceAccountToken:
                  description: Whether the step's own containers get the account's token.
                    (boolean)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                executor:
                  description: Settings of the executor, which handles a step's inputs and
                    outputs.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    serviceAccountName:
                      description: Another account for the executor than the pod's. (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                hostAliases:
                  description: Entries for the pods' /etc/hosts. (Kubernetes's HostAlias)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  items:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                nodeSelector:
                  description: Labels that a pod's node must have. (strings)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  additionalProperties:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                podResources:
                  description: Requests and limits for a pod as a whole. (Kubernetes's
                    ResourceRequirements)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                podSpecPatch:
                  description: A strategic merge patch for the pod's spec, as YAML or JSON. It may
                    hold tags. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                resourceClaims:
                  description: Devices that the pods claim through dynamic resource allocation.
                    (Kubernetes's PodResourceClaim)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  items:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                schedulerName:
                  description: The scheduler that places the pods. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                securityContext:
                  description: The pods' security context. (Kubernetes's PodSecurityContext)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                serviceAccountName:
                  description: The account that the pods run as. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                tolerations:
                  description: Taints that the pods put up with. (Kubernetes's Toleration)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  items:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                volumes:
                  description: Volumes that containers can mount by name. A pod gets only those
                    that it mounts. (Kubernetes's Volume)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  items:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                entrypoint:
                  description: The name of the template that runs first. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                arguments:
                  description: The workflow's own parameters and artifacts, read as
                    workflow.parameters.NAME and passed to the entrypoint.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    parameters:
                      description: Values that are passed as text.
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      items:
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          name:
                            description: The parameter's name. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          value:
                            description: The value. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          default:
                            description: The value of an input that is not given. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          valueFrom:
                            description: Where the value comes from.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              path:
                                description: A file that the main container writes. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              jsonPath:
                                description: For a resource step, a JSONPath into the object. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              jqFilter:
                                description: For a resource step, a jq program over the object. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              event:
                                description: In an event binding, an expression over the event. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              parameter:
                                description: For steps or a DAG, a tag that names an output of a step or task.
                                  (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              expression:
                                description: An expression that gives the value. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              supplied:
                                description: If present, the value is given while the step is suspended.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              configMapKeyRef:
                                description: The key of a ConfigMap in the workflow's namespace. (key, name,
                                  optional)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              secretKeyRef:
                                description: The key of a Secret in the workflow's namespace. Only the step that
                                  uses it gets its value. Not in Argo. (key,
                                  name, optional)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              default:
                                description: The value if the source has none. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                          globalName:
                            description: Also makes this an output of the workflow, under this name.
                              (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          enum:
                            description: The values that are allowed. (strings)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                          description:
                            description: What the parameter is for. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          schema:
                            description: A JSON Schema that the value must meet. Not in Argo.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            additionalProperties:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                    artifacts:
                      description: Files and folders that are passed through a store. Its fields are
                        as in workflow.spec.templates.inputs.artifacts.
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      items:
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                templates:
                  description: The templates that the entrypoint, steps and tasks can name. Each
                    has one kind, such as container, steps or dag.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  items:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                    properties:
                      affinity:
                        description: Which nodes and other pods the pods should be near or far from.
                          (Kubernetes's Affinity)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      automountServiceAccountToken:
                        description: Whether the step's own containers get the account's token.
                          (boolean)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      executor:
                        description: Settings of the executor, which handles a step's inputs and
                          outputs.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          serviceAccountName:
                            description: Another account for the executor than the pod's. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                      hostAliases:
                        description: Entries for the pods' /etc/hosts. (Kubernetes's HostAlias)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        items:
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      nodeSelector:
                        description: Labels that a pod's node must have. (strings)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        additionalProperties:
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      podResources:
                        description: Requests and limits for a pod as a whole. (Kubernetes's
                          ResourceRequirements)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      podSpecPatch:
                        description: A strategic merge patch for the pod's spec, as YAML or JSON. It may
                          hold tags. (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      resourceClaims:
                        description: Devices that the pods claim through dynamic resource allocation.
                          (Kubernetes's PodResourceClaim)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        items:
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      schedulerName:
                        description: The scheduler that places the pods. (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      securityContext:
                        description: The pods' security context. (Kubernetes's PodSecurityContext)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      serviceAccountName:
                        description: The account that the pods run as. (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      tolerations:
                        description: Taints that the pods put up with. (Kubernetes's Toleration)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        items:
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      volumes:
                        description: Volumes that containers can mount by name. A pod gets only those
                          that it mounts. (Kubernetes's Volume)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        items:
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      name:
                        description: The name by which the template is called. (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      annotations:
                        description: Notes on the template. workflows.argoproj.io/display-name names its
                          nodes. (strings)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        additionalProperties:
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      inputs:
                        description: What the template takes.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          parameters:
                            description: Values that are passed as text.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              properties:
                                name:
                                  description: The parameter's name. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                value:
                                  description: The value. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                default:
                                  description: The value of an input that is not given. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                valueFrom:
                                  description: Where the value comes from.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    path:
                                      description: A file that the main container writes. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    jsonPath:
                                      description: For a resource step, a JSONPath into the object. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    jqFilter:
                                      description: For a resource step, a jq program over the object. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    event:
                                      description: In an event binding, an expression over the event. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    parameter:
                                      description: For steps or a DAG, a tag that names an output of a step or task.
                                        (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    expression:
                                      description: An expression that gives the value. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    supplied:
                                      description: If present, the value is given while the step is suspended.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    configMapKeyRef:
                                      description: The key of a ConfigMap in the workflow's namespace. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    secretKeyRef:
                                      description: The key of a Secret in the workflow's namespace. Only the step that
                                        uses it gets its value. Not in Argo.
                                        (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    default:
                                      description: The value if the source has none. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                globalName:
                                  description: Also makes this an output of the workflow, under this name.
                                    (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                enum:
                                  description: The values that are allowed. (strings)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  items:
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                description:
                                  description: What the parameter is for. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                schema:
                                  description: A JSON Schema that the value must meet. Not in Argo.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                          artifacts:
                            description: Files and folders that are passed through a store.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              properties:
                                archiveLogs:
                                  description: Whether each step's log is saved as an artifact. (boolean)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                s3:
                                  description: A place in Amazon S3, or in a store that speaks its API.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    endpoint:
                                      description: The store's address. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    bucket:
                                      description: The bucket's name. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    region:
                                      description: The bucket's region. Without it, the store is asked. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    insecure:
                                      description: Whether to connect without TLS. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    addressingStyle:
                                      description: Where the bucket's name goes in a URL, path or virtual-hosted.
                                        (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    accessKeySecret:
                                      description: The key of a Secret that holds the access key's ID. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    secretKeySecret:
                                      description: The key of a Secret that holds the secret access key. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    sessionTokenSecret:
                                      description: The key of a Secret that holds a session token. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    caSecret:
                                      description: The key of a Secret that holds the authority of the store's
                                        certificate. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    roleARN:
                                      description: A role to assume. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    useSDKCreds:
                                      description: Whether to use the pod's own cloud identity. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    createBucketIfNotPresent:
                                      description: Creates the bucket if a save finds it missing.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        objectLocking:
                                          description: Whether the new bucket has object lock. (boolean)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                    encryptionOptions:
                                      description: Server-side encryption of what is saved.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        enableEncryption:
                                          description: Turns it on. (boolean)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        kmsKeyId:
                                          description: The KMS key to encrypt with. (string)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        kmsEncryptionContext:
                                          description: The KMS encryption context, as JSON. (string)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        serverSideCustomerKeySecret:
                                          description: The key of a Secret from which the customer's own key is derived.
                                            (key, name, optional)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                    key:
                                      description: The key within the store. With no other field, it is a key in the
                                        workflow's repository. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                gcs:
                                  description: A place in Google Cloud Storage.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    bucket:
                                      description: The bucket's name. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    serviceAccountKeySecret:
                                      description: The key of a Secret that holds a JSON key. Without it, the pod's
                                        own identity is used. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    key:
                                      description: The key within the store. With no other field, it is a key in the
                                        workflow's repository. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                azure:
                                  description: A place in Azure Blob Storage.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    endpoint:
                                      description: The store's address. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    container:
                                      description: The container's name. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    accountKeySecret:
                                      description: The key of a Secret that holds the account's key, or a shared
                                        access signature. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    useSDKCreds:
                                      description: Whether to use the pod's own cloud identity. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    blob:
                                      description: The blob's name. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                oss:
                                  description: A place in Alibaba Cloud OSS.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    endpoint:
                                      description: The store's address. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    bucket:
                                      description: The bucket's name. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    accessKeySecret:
                                      description: The key of a Secret that holds the access key's ID. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    secretKeySecret:
                                      description: The key of a Secret that holds the secret access key. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    securityToken:
                                      description: An STS token that goes with the access key. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    useSDKCreds:
                                      description: Whether to use the pod's own cloud identity. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    createBucketIfNotPresent:
                                      description: Creates the bucket if a save finds it missing. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    lifecycleRule:
                                      description: Has the bucket age the objects that are saved.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        markInfrequentAccessAfterDays:
                                          description: After how many days they move to infrequent access. (integer)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        markDeletionAfterDays:
                                          description: After how many days they are deleted. (integer)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                    key:
                                      description: The key within the store. With no other field, it is a key in the
                                        workflow's repository. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                hdfs:
                                  description: A file in HDFS, which is reached through WebHDFS.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    addresses:
                                      description: The name nodes, as host and port, or as the URL of WebHDFS.
                                        (strings)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      items:
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                    hdfsUser:
                                      description: The user to act as. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    force:
                                      description: Whether a file that exists is replaced. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    dataTransferProtection:
                                      description: Not supported. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    krbCCacheSecret:
                                      description: Kerberos is not supported. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    krbKeytabSecret:
                                      description: Kerberos is not supported. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    krbConfigConfigMap:
                                      description: Kerberos is not supported. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    krbUsername:
                                      description: Kerberos is not supported. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    krbRealm:
                                      description: Kerberos is not supported. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    krbServicePrincipalName:
                                      description: Kerberos is not supported. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    path:
                                      description: The file's absolute path in HDFS. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                artifactory:
                                  description: A file in Artifactory.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    usernameSecret:
                                      description: The key of a Secret that holds the user name. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    passwordSecret:
                                      description: The key of a Secret that holds the password. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    url:
                                      description: The address, with http or https. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                git:
                                  description: A git repository to clone, for an input.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    usernameSecret:
                                      description: The key of a Secret that holds the user name. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    passwordSecret:
                                      description: The key of a Secret that holds the password. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    repo:
                                      description: The repository's address. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    revision:
                                      description: The commit, tag or branch to check out. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    branch:
                                      description: The branch to clone. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    singleBranch:
                                      description: Whether to clone that branch alone. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    depth:
                                      description: How many commits of history to clone. By default all. (integer)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    fetch:
                                      description: Further refspecs to fetch. (strings)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      items:
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                    disableSubmodules:
                                      description: Whether to leave submodules out. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    sshPrivateKeySecret:
                                      description: The key of a Secret that holds an ssh private key. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    insecureIgnoreHostKey:
                                      description: Whether the ssh host's key goes unchecked. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    insecureSkipTLS:
                                      description: Whether the server's certificate goes unchecked. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                http:
                                  description: A URL to get, or for an output to put.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    url:
                                      description: The address, with http or https. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    headers:
                                      description: Headers to send.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      items:
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                        properties:
                                          name:
                                            description: The header's name. (string)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                          value:
                                            description: The header's value. (string)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                    auth:
                                      description: How to sign in.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        basicAuth:
                                          description: With a user name and a password.
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          properties:
                                            usernameSecret:
                                              description: The key of a Secret that holds the user name. (key, name, optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            passwordSecret:
                                              description: The key of a Secret that holds the password. (key, name, optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                        clientCert:
                                          description: With a TLS certificate.
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          properties:
                                            clientCertSecret:
                                              description: The key of a Secret that holds the certificate. (key, name,
                                                optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            clientKeySecret:
                                              description: The key of a Secret that holds its private key. (key, name,
                                                optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                        oauth2:
                                          description: With a token from the client credentials grant.
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          properties:
                                            clientIDSecret:
                                              description: The key of a Secret that holds the client's ID. (key, name,
                                                optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            clientSecretSecret:
                                              description: The key of a Secret that holds the client's secret. (key, name,
                                                optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            tokenURLSecret:
                                              description: The key of a Secret that holds the token endpoint's URL. (key,
                                                name, optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            scopes:
                                              description: The scopes to ask for. (strings)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                              items:
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                            endpointParams:
                                              description: Further fields for the token request.
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                              items:
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                                properties:
                                                  key:
                                                    description: The field's name. (string)
                                                    x-kubernetes-preserve-unknown-fields: true
                                                    nullable: true
                                                  value:
                                                    description: The field's value. (string)
                                                    x-kubernetes-preserve-unknown-fields: true
                                                    nullable: true
                                    saveStreamViaFile:
                                      description: Whether an upload is first written to a file, so that its length is
                                        known. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                raw:
                                  description: Text that is written here, for an input.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    data:
                                      description: The file's content. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                plugin:
                                  description: A place in the store of an artifact plugin.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    name:
                                      description: The plugin's name among the controller's artifactDrivers. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    configuration:
                                      description: Settings that are passed to the plugin. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    connectionTimeoutSeconds:
                                      description: How long the plugin may take to start. (integer)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    key:
                                      description: The key within the store. With no other field, it is a key in the
                                        workflow's repository. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                name:
                                  description: The artifact's name. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                path:
                                  description: Where it is in the container. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                mode:
                                  description: The permission bits to give an input, such as 0755. (integer)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                recurseMode:
                                  description: Whether the mode also applies to all within a folder. (boolean)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                from:
                                  description: A tag that names another step's artifact. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                fromExpression:
                                  description: An expression that names another step's artifact. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                subPath:
                                  description: Takes only this part of the artifact that from names. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                optional:
                                  description: Whether it may be absent. (boolean)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                globalName:
                                  description: Also makes this an output of the workflow, under this name.
                                    (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                archive:
                                  description: How an output is packed. By default as a gzipped tar.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    tar:
                                      description: Packs it as a gzipped tar.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        compressionLevel:
                                          description: From 0, which is none, to 9, which is smallest. (integer)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                    zip:
                                      description: Packs it as a zip.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    none:
                                      description: Stores it as it is, a folder as one object for each file.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                artifactGC:
                                  description: When output artifacts are deleted from their store.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    strategy:
                                      description: OnWorkflowCompletion, OnWorkflowDeletion or Never. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    serviceAccountName:
                                      description: The account of the pod that deletes them. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    podMetadata:
                                      description: Labels and annotations for the pod that deletes them.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        annotations:
                                          description: Annotations to add. (strings)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          additionalProperties:
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                        labels:
                                          description: Labels to add. (strings)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          additionalProperties:
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                deleted:
                                  description: Set once artifact GC has deleted it. (boolean)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                      outputs:
                        description: What the template gives.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          parameters:
                            description: Values that are passed as text.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              properties:
                                name:
                                  description: The parameter's name. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                value:
                                  description: The value. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                default:
                                  description: The value of an input that is not given. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                valueFrom:
                                  description: Where the value comes from.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    path:
                                      description: A file that the main container writes. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    jsonPath:
                                      description: For a resource step, a JSONPath into the object. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    jqFilter:
                                      description: For a resource step, a jq program over the object. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    event:
                                      description: In an event binding, an expression over the event. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    parameter:
                                      description: For steps or a DAG, a tag that names an output of a step or task.
                                        (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    expression:
                                      description: An expression that gives the value. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    supplied:
                                      description: If present, the value is given while the step is suspended.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    configMapKeyRef:
                                      description: The key of a ConfigMap in the workflow's namespace. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    secretKeyRef:
                                      description: The key of a Secret in the workflow's namespace. Only the step that
                                        uses it gets its value. Not in Argo.
                                        (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    default:
                                      description: The value if the source has none. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                globalName:
                                  description: Also makes this an output of the workflow, under this name.
                                    (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                enum:
                                  description: The values that are allowed. (strings)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  items:
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                description:
                                  description: What the parameter is for. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                schema:
                                  description: A JSON Schema that the value must meet. Not in Argo.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                          artifacts:
                            description: Files and folders that are passed through a store.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              properties:
                                archiveLogs:
                                  description: Whether each step's log is saved as an artifact. (boolean)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                s3:
                                  description: A place in Amazon S3, or in a store that speaks its API.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    endpoint:
                                      description: The store's address. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    bucket:
                                      description: The bucket's name. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    region:
                                      description: The bucket's region. Without it, the store is asked. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    insecure:
                                      description: Whether to connect without TLS. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    addressingStyle:
                                      description: Where the bucket's name goes in a URL, path or virtual-hosted.
                                        (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    accessKeySecret:
                                      description: The key of a Secret that holds the access key's ID. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    secretKeySecret:
                                      description: The key of a Secret that holds the secret access key. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    sessionTokenSecret:
                                      description: The key of a Secret that holds a session token. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    caSecret:
                                      description: The key of a Secret that holds the authority of the store's
                                        certificate. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    roleARN:
                                      description: A role to assume. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    useSDKCreds:
                                      description: Whether to use the pod's own cloud identity. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    createBucketIfNotPresent:
                                      description: Creates the bucket if a save finds it missing.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        objectLocking:
                                          description: Whether the new bucket has object lock. (boolean)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                    encryptionOptions:
                                      description: Server-side encryption of what is saved.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        enableEncryption:
                                          description: Turns it on. (boolean)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        kmsKeyId:
                                          description: The KMS key to encrypt with. (string)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        kmsEncryptionContext:
                                          description: The KMS encryption context, as JSON. (string)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        serverSideCustomerKeySecret:
                                          description: The key of a Secret from which the customer's own key is derived.
                                            (key, name, optional)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                    key:
                                      description: The key within the store. With no other field, it is a key in the
                                        workflow's repository. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                gcs:
                                  description: A place in Google Cloud Storage.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    bucket:
                                      description: The bucket's name. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    serviceAccountKeySecret:
                                      description: The key of a Secret that holds a JSON key. Without it, the pod's
                                        own identity is used. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    key:
                                      description: The key within the store. With no other field, it is a key in the
                                        workflow's repository. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                azure:
                                  description: A place in Azure Blob Storage.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    endpoint:
                                      description: The store's address. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    container:
                                      description: The container's name. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    accountKeySecret:
                                      description: The key of a Secret that holds the account's key, or a shared
                                        access signature. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    useSDKCreds:
                                      description: Whether to use the pod's own cloud identity. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    blob:
                                      description: The blob's name. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                oss:
                                  description: A place in Alibaba Cloud OSS.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    endpoint:
                                      description: The store's address. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    bucket:
                                      description: The bucket's name. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    accessKeySecret:
                                      description: The key of a Secret that holds the access key's ID. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    secretKeySecret:
                                      description: The key of a Secret that holds the secret access key. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    securityToken:
                                      description: An STS token that goes with the access key. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    useSDKCreds:
                                      description: Whether to use the pod's own cloud identity. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    createBucketIfNotPresent:
                                      description: Creates the bucket if a save finds it missing. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    lifecycleRule:
                                      description: Has the bucket age the objects that are saved.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        markInfrequentAccessAfterDays:
                                          description: After how many days they move to infrequent access. (integer)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        markDeletionAfterDays:
                                          description: After how many days they are deleted. (integer)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                    key:
                                      description: The key within the store. With no other field, it is a key in the
                                        workflow's repository. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                hdfs:
                                  description: A file in HDFS, which is reached through WebHDFS.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    addresses:
                                      description: The name nodes, as host and port, or as the URL of WebHDFS.
                                        (strings)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      items:
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                    hdfsUser:
                                      description: The user to act as. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    force:
                                      description: Whether a file that exists is replaced. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    dataTransferProtection:
                                      description: Not supported. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    krbCCacheSecret:
                                      description: Kerberos is not supported. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    krbKeytabSecret:
                                      description: Kerberos is not supported. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    krbConfigConfigMap:
                                      description: Kerberos is not supported. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    krbUsername:
                                      description: Kerberos is not supported. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    krbRealm:
                                      description: Kerberos is not supported. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    krbServicePrincipalName:
                                      description: Kerberos is not supported. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    path:
                                      description: The file's absolute path in HDFS. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                artifactory:
                                  description: A file in Artifactory.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    usernameSecret:
                                      description: The key of a Secret that holds the user name. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    passwordSecret:
                                      description: The key of a Secret that holds the password. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    url:
                                      description: The address, with http or https. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                git:
                                  description: A git repository to clone, for an input.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    usernameSecret:
                                      description: The key of a Secret that holds the user name. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    passwordSecret:
                                      description: The key of a Secret that holds the password. (key, name, optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    repo:
                                      description: The repository's address. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    revision:
                                      description: The commit, tag or branch to check out. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    branch:
                                      description: The branch to clone. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    singleBranch:
                                      description: Whether to clone that branch alone. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    depth:
                                      description: How many commits of history to clone. By default all. (integer)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    fetch:
                                      description: Further refspecs to fetch. (strings)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      items:
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                    disableSubmodules:
                                      description: Whether to leave submodules out. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    sshPrivateKeySecret:
                                      description: The key of a Secret that holds an ssh private key. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    insecureIgnoreHostKey:
                                      description: Whether the ssh host's key goes unchecked. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    insecureSkipTLS:
                                      description: Whether the server's certificate goes unchecked. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                http:
                                  description: A URL to get, or for an output to put.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    url:
                                      description: The address, with http or https. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    headers:
                                      description: Headers to send.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      items:
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                        properties:
                                          name:
                                            description: The header's name. (string)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                          value:
                                            description: The header's value. (string)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                    auth:
                                      description: How to sign in.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        basicAuth:
                                          description: With a user name and a password.
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          properties:
                                            usernameSecret:
                                              description: The key of a Secret that holds the user name. (key, name, optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            passwordSecret:
                                              description: The key of a Secret that holds the password. (key, name, optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                        clientCert:
                                          description: With a TLS certificate.
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          properties:
                                            clientCertSecret:
                                              description: The key of a Secret that holds the certificate. (key, name,
                                                optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            clientKeySecret:
                                              description: The key of a Secret that holds its private key. (key, name,
                                                optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                        oauth2:
                                          description: With a token from the client credentials grant.
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          properties:
                                            clientIDSecret:
                                              description: The key of a Secret that holds the client's ID. (key, name,
                                                optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            clientSecretSecret:
                                              description: The key of a Secret that holds the client's secret. (key, name,
                                                optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            tokenURLSecret:
                                              description: The key of a Secret that holds the token endpoint's URL. (key,
                                                name, optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            scopes:
                                              description: The scopes to ask for. (strings)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                              items:
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                            endpointParams:
                                              description: Further fields for the token request.
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                              items:
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                                properties:
                                                  key:
                                                    description: The field's name. (string)
                                                    x-kubernetes-preserve-unknown-fields: true
                                                    nullable: true
                                                  value:
                                                    description: The field's value. (string)
                                                    x-kubernetes-preserve-unknown-fields: true
                                                    nullable: true
                                    saveStreamViaFile:
                                      description: Whether an upload is first written to a file, so that its length is
                                        known. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                raw:
                                  description: Text that is written here, for an input.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    data:
                                      description: The file's content. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                plugin:
                                  description: A place in the store of an artifact plugin.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    name:
                                      description: The plugin's name among the controller's artifactDrivers. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    configuration:
                                      description: Settings that are passed to the plugin. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    connectionTimeoutSeconds:
                                      description: How long the plugin may take to start. (integer)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    key:
                                      description: The key within the store. With no other field, it is a key in the
                                        workflow's repository. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                name:
                                  description: The artifact's name. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                path:
                                  description: Where it is in the container. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                mode:
                                  description: The permission bits to give an input, such as 0755. (integer)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                recurseMode:
                                  description: Whether the mode also applies to all within a folder. (boolean)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                from:
                                  description: A tag that names another step's artifact. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                fromExpression:
                                  description: An expression that names another step's artifact. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                subPath:
                                  description: Takes only this part of the artifact that from names. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                optional:
                                  description: Whether it may be absent. (boolean)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                globalName:
                                  description: Also makes this an output of the workflow, under this name.
                                    (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                archive:
                                  description: How an output is packed. By default as a gzipped tar.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    tar:
                                      description: Packs it as a gzipped tar.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        compressionLevel:
                                          description: From 0, which is none, to 9, which is smallest. (integer)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                    zip:
                                      description: Packs it as a zip.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    none:
                                      description: Stores it as it is, a folder as one object for each file.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                artifactGC:
                                  description: When output artifacts are deleted from their store.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    strategy:
                                      description: OnWorkflowCompletion, OnWorkflowDeletion or Never. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    serviceAccountName:
                                      description: The account of the pod that deletes them. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    podMetadata:
                                      description: Labels and annotations for the pod that deletes them.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        annotations:
                                          description: Annotations to add. (strings)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          additionalProperties:
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                        labels:
                                          description: Labels to add. (strings)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          additionalProperties:
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                deleted:
                                  description: Set once artifact GC has deleted it. (boolean)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                          result:
                            description: What the step printed, or the body of its HTTP answer. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          exitCode:
                            description: The exit code of the main container. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                      container:
                        description: A container to run, as in a pod. It needs no name. (Kubernetes's
                          Container)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      script:
                        description: A container, and a source text that is passed to its command as a
                          file. (Kubernetes's Container)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          source:
                            description: The text of the script. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                      containerSet:
                        description: Several containers in one pod, which can depend on each other.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          containers:
                            description: The set's containers, as in a pod. (Kubernetes's Container)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              properties:
                                dependencies:
                                  description: The names of the containers that must succeed first. (strings)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  items:
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                          volumeMounts:
                            description: Mounts for every container of the set. (Kubernetes's VolumeMount)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                          retryStrategy:
                            description: Runs a failed container's command again, in the same pod.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              retries:
                                description: How many times a command is tried. (integer or string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              duration:
                                description: The pause between tries, such as 5s. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                      data:
                        description: Lists the keys of an artifact, and transforms the list into the
                          step's result.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          source:
                            description: Where the list comes from.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              artifactPaths:
                                description: The artifact whose keys are listed. Its fields are as in
                                  workflow.spec.templates.inputs.artifacts.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                          transformation:
                            description: Expressions that are applied in turn.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              properties:
                                expression:
                                  description: An expression over data, the value so far. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                      resource:
                        description: Acts on a Kubernetes object, and can wait for it to reach a state.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          action:
                            description: get, create, apply, replace, patch or delete. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          manifest:
                            description: The object, as YAML or JSON. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          manifestFrom:
                            description: Where to read the manifest from instead.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              artifact:
                                description: The artifact that holds it. Its fields are as in
                                  workflow.spec.templates.inputs.artifacts.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                          flags:
                            description: Further arguments, as kubectl would take them. (strings)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                          mergeStrategy:
                            description: For patch, one of strategic, merge and json. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          setOwnerReference:
                            description: Whether the object is deleted with the workflow. (boolean)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          successCondition:
                            description: A label selector over the object's fields. The step succeeds once
                              it holds. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          failureCondition:
                            description: A label selector over the object's fields. The step fails once it
                              holds. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                      http:
                        description: Makes an HTTP request. The body of the answer is the step's result.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          url:
                            description: The address, with http or https. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          method:
                            description: The request's method, by default GET. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          headers:
                            description: Headers to send.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              properties:
                                name:
                                  description: The header's name. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                value:
                                  description: The header's value. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                valueFrom:
                                  description: Where to read the value from instead.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    secretKeyRef:
                                      description: The key of a Secret in the workflow's namespace. (key, name,
                                        optional)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                          body:
                            description: The request's body, as text. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          bodyFrom:
                            description: The request's body in another form.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              bytes:
                                description: The body in base64. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                          timeoutSeconds:
                            description: How long the whole exchange may take. (integer)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          successCondition:
                            description: An expression over request and response. By default any 2xx status
                              succeeds. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          insecureSkipVerify:
                            description: Whether the server's certificate goes unchecked. (boolean)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                      plugin:
                        description: One key, which names an executor plugin, and whatever that plugin
                          takes.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        additionalProperties:
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      suspend:
                        description: Waits until it is resumed, or for a time.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          duration:
                            description: How long to wait, in seconds or such as 2m. Without it the step
                              waits to be resumed. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                      metadata:
                        description: Labels and annotations for the template's pod.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          annotations:
                            description: Annotations to add. (strings)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            additionalProperties:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                          labels:
                            description: Labels to add. (strings)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            additionalProperties:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                      daemon:
                        description: Whether later steps start once this one is ready. It is stopped
                          when its steps or DAG end. (boolean)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      initContainers:
                        description: Containers that run before the main one, as in a pod. (Kubernetes's
                          Container)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        items:
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                          properties:
                            mirrorVolumeMounts:
                              description: Whether the container gets the main container's mounts. (boolean)
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                      sidecars:
                        description: Containers that run beside the main one, and are stopped when it
                          ends. (Kubernetes's Container)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        items:
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                          properties:
                            mirrorVolumeMounts:
                              description: Whether the container gets the main container's mounts. (boolean)
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                      priorityClassName:
                        description: The PriorityClass of the template's pod. (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      archiveLocation:
                        description: Where this template's artifacts and logs go, in place of the
                          workflow's repository. Its fields are as in
                          workflow.spec.templates.inputs.artifacts.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      activeDeadlineSeconds:
                        description: How long the pod may be active on its node. (integer or string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      timeout:
                        description: How long the step may take, waiting included, such as 10m. (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      pendingTimeout:
                        description: How long the step may stay Pending, such as 5m. (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      parallelism:
                        description: How many of this template's steps or tasks may run at once.
                          (integer)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      failFast:
                        description: Whether no more of its steps or tasks start once one has failed.
                          (boolean)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      failureStrategy:
                        description: When a steps or DAG template gives up. No more of its members start
                          then, and it fails. Not in Argo.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          terminateRunningPods:
                            description: Whether the members that are running are stopped too. (boolean)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          when:
                            description: An expression over the counts failed, succeeded and total. By
                              default it gives up at the first failure. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                      retryStrategy:
                        description: Runs a failed step again. On a workflow it applies to every
                          template.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          limit:
                            description: How many times to retry, beyond the first attempt. (integer or
                              string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          retryPolicy:
                            description: Always, OnFailure, OnError or OnTransientError. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          expression:
                            description: A condition over lastRetry that must hold for another attempt.
                              (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          backoff:
                            description: The pauses between attempts.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              duration:
                                description: The first pause, in seconds or such as 1m. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              factor:
                                description: What each pause is multiplied by. (integer or string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              maxDuration:
                                description: How long all attempts together may take. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              cap:
                                description: The longest pause. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                          affinity:
                            description: Where further attempts run.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              nodeAntiAffinity:
                                description: If present, an attempt avoids the nodes on which earlier ones
                                  failed.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                      synchronization:
                        description: Locks to hold while running.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          mutexes:
                            description: Locks with one holder.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              properties:
                                name:
                                  description: The lock's name. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                namespace:
                                  description: The lock's namespace, by default the workflow's. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                database:
                                  description: Whether the lock is in the database, where several controllers
                                    share it. (boolean)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                          semaphores:
                            description: Locks with a limit on their holders.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              properties:
                                configMapKeyRef:
                                  description: The key of a ConfigMap that holds the limit. (key, name, optional)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                namespace:
                                  description: The lock's namespace, by default the workflow's. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                database:
                                  description: A limit that is in the database.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    key:
                                      description: The limit's name. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                      memoize:
                        description: Takes the outputs from a cache where it has them, and then does not
                          run.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          key:
                            description: What the outputs are stored under. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          cache:
                            description: Where the entries are.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              configMap:
                                description: The ConfigMap that holds them. (name)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                          maxAge:
                            description: How old an entry may be, such as 10m. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                      metrics:
                        description: Metrics that the controller reports for this.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          prometheus:
                            description: The metrics.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              properties:
                                name:
                                  description: The metric's name. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                help:
                                  description: The metric's description. It must be the same wherever the name is
                                    used. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                when:
                                  description: A condition. If it is false, nothing is recorded. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                labels:
                                  description: The metric's labels.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  items:
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                    properties:
                                      key:
                                        description: The label's name. (string)
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                      value:
                                        description: The label's value. (string)
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                counter:
                                  description: A metric that only grows.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    value:
                                      description: What to add. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                gauge:
                                  description: A metric that is set.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    value:
                                      description: The value. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    realtime:
                                      description: Whether the value follows the duration while it runs. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    operation:
                                      description: Set, Add or Sub. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                histogram:
                                  description: A metric that counts values in buckets.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    value:
                                      description: The value to count. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    buckets:
                                      description: The buckets' upper bounds. (number)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      items:
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                      steps:
                        description: Groups of steps. The groups run one after another, and the steps of
                          a group at once.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        items:
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                          items:
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              name:
                                description: The step's name, by which later steps read its outputs. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              template:
                                description: The name of the template to run. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              templateRef:
                                description: A template of a WorkflowTemplate to run.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                properties:
                                  name:
                                    description: The name of the WorkflowTemplate. (string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  template:
                                    description: The name of the template in it. (string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  clusterScope:
                                    description: Whether the name is that of a ClusterWorkflowTemplate. (boolean)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                              arguments:
                                description: Values for the template's inputs.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                properties:
                                  parameters:
                                    description: Values that are passed as text.
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                    items:
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        name:
                                          description: The parameter's name. (string)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        value:
                                          description: The value. (string)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        default:
                                          description: The value of an input that is not given. (string)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        valueFrom:
                                          description: Where the value comes from.
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          properties:
                                            path:
                                              description: A file that the main container writes. (string)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            jsonPath:
                                              description: For a resource step, a JSONPath into the object. (string)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            jqFilter:
                                              description: For a resource step, a jq program over the object. (string)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            event:
                                              description: In an event binding, an expression over the event. (string)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            parameter:
                                              description: For steps or a DAG, a tag that names an output of a step or task.
                                                (string)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            expression:
                                              description: An expression that gives the value. (string)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            supplied:
                                              description: If present, the value is given while the step is suspended.
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            configMapKeyRef:
                                              description: The key of a ConfigMap in the workflow's namespace. (key, name,
                                                optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            secretKeyRef:
                                              description: The key of a Secret in the workflow's namespace. Only the step that
                                                uses it gets its value. Not in
                                                Argo. (key, name, optional)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                            default:
                                              description: The value if the source has none. (string)
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                        globalName:
                                          description: Also makes this an output of the workflow, under this name.
                                            (string)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        enum:
                                          description: The values that are allowed. (strings)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          items:
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                        description:
                                          description: What the parameter is for. (string)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        schema:
                                          description: A JSON Schema that the value must meet. Not in Argo.
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                          additionalProperties:
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                  artifacts:
                                    description: Files and folders that are passed through a store. Its fields are
                                      as in
                                      workflow.spec.templates.inputs.artifacts.
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                    items:
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                              when:
                                description: A condition. If it is false, this is skipped. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              withItems:
                                description: Runs once for each of these, which is read as item.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                items:
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                              withParam:
                                description: Runs once for each item of this JSON list. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              withSequence:
                                description: Runs once for each number of a range.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                properties:
                                  count:
                                    description: How many numbers there are. Give this or end. (integer or string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  start:
                                    description: The first number, by default 0. (integer or string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  end:
                                    description: The last number. (integer or string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  format:
                                    description: A printf format for each number, such as %03d. (string)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                              continueOn:
                                description: Outcomes that do not fail the steps or the DAG.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                properties:
                                  error:
                                    description: Whether to go on after Error. (boolean)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                  failed:
                                    description: Whether to go on after Failed. (boolean)
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                              onExit:
                                description: The name of a template that runs at the end, whatever the outcome.
                                  (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              hooks:
                                description: Templates to run when a condition first holds, by any name. The one
                                  named exit runs at the end.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                additionalProperties:
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    template:
                                      description: The name of the template to run. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    templateRef:
                                      description: A template of a WorkflowTemplate to run.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      properties:
                                        name:
                                          description: The name of the WorkflowTemplate. (string)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        template:
                                          description: The name of the template in it. (string)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                        clusterScope:
                                          description: Whether the name is that of a ClusterWorkflowTemplate. (boolean)
                                          x-kubernetes-preserve-unknown-fields: true
                                          nullable: true
                                    arguments:
                                      description: Values for the template's inputs. Its fields are as in
                                        workflow.spec.templates.outputs.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    expression:
                                      description: The condition. The exit hook needs none. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                              inline:
                                description: A template to run that is written here. Its fields are as in
                                  workflow.spec.templates.
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                      dag:
                        description: Tasks that run as soon as those that they depend on have ended.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          tasks:
                            description: The DAG's tasks.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              properties:
                                name:
                                  description: The task's name, by which others depend on it and read its outputs.
                                    (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                template:
                                  description: The name of the template to run. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                templateRef:
                                  description: A template of a WorkflowTemplate to run.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    name:
                                      description: The name of the WorkflowTemplate. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    template:
                                      description: The name of the template in it. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    clusterScope:
                                      description: Whether the name is that of a ClusterWorkflowTemplate. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                arguments:
                                  description: Values for the template's inputs.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    parameters:
                                      description: Values that are passed as text.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      items:
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                        properties:
                                          name:
                                            description: The parameter's name. (string)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                          value:
                                            description: The value. (string)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                          default:
                                            description: The value of an input that is not given. (string)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                          valueFrom:
                                            description: Where the value comes from.
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                            properties:
                                              path:
                                                description: A file that the main container writes. (string)
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                              jsonPath:
                                                description: For a resource step, a JSONPath into the object. (string)
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                              jqFilter:
                                                description: For a resource step, a jq program over the object. (string)
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                              event:
                                                description: In an event binding, an expression over the event. (string)
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                              parameter:
                                                description: For steps or a DAG, a tag that names an output of a step or task.
                                                  (string)
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                              expression:
                                                description: An expression that gives the value. (string)
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                              supplied:
                                                description: If present, the value is given while the step is suspended.
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                              configMapKeyRef:
                                                description: The key of a ConfigMap in the workflow's namespace. (key, name,
                                                  optional)
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                              secretKeyRef:
                                                description: The key of a Secret in the workflow's namespace. Only the step that
                                                  uses it gets its value. Not in
                                                  Argo. (key, name, optional)
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                              default:
                                                description: The value if the source has none. (string)
                                                x-kubernetes-preserve-unknown-fields: true
                                                nullable: true
                                          globalName:
                                            description: Also makes this an output of the workflow, under this name.
                                              (string)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                          enum:
                                            description: The values that are allowed. (strings)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                            items:
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                          description:
                                            description: What the parameter is for. (string)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                          schema:
                                            description: A JSON Schema that the value must meet. Not in Argo.
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                            additionalProperties:
                                              x-kubernetes-preserve-unknown-fields: true
                                              nullable: true
                                    artifacts:
                                      description: Files and folders that are passed through a store. Its fields are
                                        as in
                                        workflow.spec.templates.inputs.artifacts.
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                      items:
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                when:
                                  description: A condition. If it is false, this is skipped. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                withItems:
                                  description: Runs once for each of these, which is read as item.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  items:
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                withParam:
                                  description: Runs once for each item of this JSON list. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                withSequence:
                                  description: Runs once for each number of a range.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    count:
                                      description: How many numbers there are. Give this or end. (integer or string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    start:
                                      description: The first number, by default 0. (integer or string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    end:
                                      description: The last number. (integer or string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    format:
                                      description: A printf format for each number, such as %03d. (string)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                continueOn:
                                  description: Outcomes that do not fail the steps or the DAG.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  properties:
                                    error:
                                      description: Whether to go on after Error. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                    failed:
                                      description: Whether to go on after Failed. (boolean)
                                      x-kubernetes-preserve-unknown-fields: true
                                      nullable: true
                                onExit:
                                  description: The name of a template that runs at the end, whatever the outcome.
                                    (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                hooks:
                                  description: Templates to run when a condition first holds, by any name. The one
                                    named exit runs at the end.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  additionalProperties:
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                    properties:
                                      template:
                                        description: The name of the template to run. (string)
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                      templateRef:
                                        description: A template of a WorkflowTemplate to run.
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                        properties:
                                          name:
                                            description: The name of the WorkflowTemplate. (string)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                          template:
                                            description: The name of the template in it. (string)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                          clusterScope:
                                            description: Whether the name is that of a ClusterWorkflowTemplate. (boolean)
                                            x-kubernetes-preserve-unknown-fields: true
                                            nullable: true
                                      arguments:
                                        description: Values for the template's inputs. Its fields are as in
                                          workflow.spec.templates.outputs.
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                      expression:
                                        description: The condition. The exit hook needs none. (string)
                                        x-kubernetes-preserve-unknown-fields: true
                                        nullable: true
                                inline:
                                  description: A template to run that is written here. Its fields are as in
                                    workflow.spec.templates.
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                dependencies:
                                  description: The names of the tasks that must succeed first. (strings)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                  items:
                                    x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                depends:
                                  description: A condition over other tasks' outcomes, such as a.Succeeded ||
                                    b.Failed. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                          target:
                            description: The names of the tasks to run, with spaces between, along with all
                              that they depend on. By default all run. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          failFast:
                            description: Whether no new task starts once one has failed. By default only its
                              dependants are left out. (boolean)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                templateDefaults:
                  description: Fields that every template gets unless it sets them itself. Its
                    fields are as in workflow.spec.templates.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                workflowTemplateRef:
                  description: A template that gives the rest of the spec. Fields set here go
                    before its own.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    name:
                      description: The name of the WorkflowTemplate. (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    clusterScope:
                      description: Whether the name is that of a ClusterWorkflowTemplate. (boolean)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                workflowMetadata:
                  description: Labels and annotations for the workflow itself.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    annotations:
                      description: Annotations to add. (strings)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      additionalProperties:
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                    labels:
                      description: Labels to add. (strings)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      additionalProperties:
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                    labelsFrom:
                      description: Labels whose values are worked out when the workflow starts.
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      additionalProperties:
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          expression:
                            description: An expression that gives the label's value. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                onExit:
                  description: The name of a template that runs at the end, whatever the outcome.
                    (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                hooks:
                  description: Templates to run when a condition first holds, by any name. The one
                    named exit runs at the end.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  additionalProperties:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                    properties:
                      template:
                        description: The name of the template to run. (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      templateRef:
                        description: A template of a WorkflowTemplate to run.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          name:
                            description: The name of the WorkflowTemplate. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          template:
                            description: The name of the template in it. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          clusterScope:
                            description: Whether the name is that of a ClusterWorkflowTemplate. (boolean)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                      arguments:
                        description: Values for the template's inputs. Its fields are as in
                          workflow.spec.templates.outputs.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      expression:
                        description: The condition. The exit hook needs none. (string)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                suspend:
                  description: While true, no new step starts. (boolean)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                shutdown:
                  description: Stop ends the workflow and runs its exit handlers. Terminate ends
                    it without them. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                activeDeadlineSeconds:
                  description: How long the workflow may run before it fails. (integer)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                parallelism:
                  description: How many pods and agent tasks may run at once. (integer)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                priority:
                  description: Higher numbers go first when workflows wait for a lock or for the
                    controller's parallelism. (integer)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                retryStrategy:
                  description: Runs a failed step again. On a workflow it applies to every
                    template.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    limit:
                      description: How many times to retry, beyond the first attempt. (integer or
                        string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    retryPolicy:
                      description: Always, OnFailure, OnError or OnTransientError. (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    expression:
                      description: A condition over lastRetry that must hold for another attempt.
                        (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    backoff:
                      description: The pauses between attempts.
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      properties:
                        duration:
                          description: The first pause, in seconds or such as 1m. (string)
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                        factor:
                          description: What each pause is multiplied by. (integer or string)
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                        maxDuration:
                          description: How long all attempts together may take. (string)
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                        cap:
                          description: The longest pause. (string)
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                    affinity:
                      description: Where further attempts run.
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      properties:
                        nodeAntiAffinity:
                          description: If present, an attempt avoids the nodes on which earlier ones
                            failed.
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                synchronization:
                  description: Locks to hold while running.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    mutexes:
                      description: Locks with one holder.
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      items:
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          name:
                            description: The lock's name. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          namespace:
                            description: The lock's namespace, by default the workflow's. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          database:
                            description: Whether the lock is in the database, where several controllers
                              share it. (boolean)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                    semaphores:
                      description: Locks with a limit on their holders.
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      items:
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          configMapKeyRef:
                            description: The key of a ConfigMap that holds the limit. (key, name, optional)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          namespace:
                            description: The lock's namespace, by default the workflow's. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          database:
                            description: A limit that is in the database.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              key:
                                description: The limit's name. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                metrics:
                  description: Metrics that the controller reports for this.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    prometheus:
                      description: The metrics.
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      items:
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          name:
                            description: The metric's name. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          help:
                            description: The metric's description. It must be the same wherever the name is
                              used. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          when:
                            description: A condition. If it is false, nothing is recorded. (string)
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                          labels:
                            description: The metric's labels.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            items:
                              x-kubernetes-preserve-unknown-fields: true
                              nullable: true
                              properties:
                                key:
                                  description: The label's name. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                                value:
                                  description: The label's value. (string)
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                          counter:
                            description: A metric that only grows.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              value:
                                description: What to add. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                          gauge:
                            description: A metric that is set.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              value:
                                description: The value. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              realtime:
                                description: Whether the value follows the duration while it runs. (boolean)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              operation:
                                description: Set, Add or Sub. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                          histogram:
                            description: A metric that counts values in buckets.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              value:
                                description: The value to count. (string)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              buckets:
                                description: The buckets' upper bounds. (number)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                                items:
                                  x-kubernetes-preserve-unknown-fields: true
                                  nullable: true
                podMetadata:
                  description: Labels and annotations for the pods.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    annotations:
                      description: Annotations to add. (strings)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      additionalProperties:
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                    labels:
                      description: Labels to add. (strings)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      additionalProperties:
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                podPriorityClassName:
                  description: The PriorityClass of the workflow's pods. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                podDisruptionBudget:
                  description: A PodDisruptionBudget that exists for as long as the workflow runs.
                    It selects the workflow's pods by default. (Kubernetes's
                    PodDisruptionBudgetSpec)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                imagePullSecrets:
                  description: Secrets with which every pod pulls its images. (name)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  items:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                hostNetwork:
                  description: Whether pods use their node's network. (boolean)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                dnsPolicy:
                  description: The pods' DNS policy, such as ClusterFirst. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                dnsConfig:
                  description: Name servers, search domains and options for the pods.
                    (Kubernetes's PodDNSConfig)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                volumeClaimTemplates:
                  description: Claims that are made at the start, and that any step can mount by
                    name. (Kubernetes's PersistentVolumeClaim)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  items:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                executorPlugins:
                  description: Plugins that this workflow brings, in place of the installed ones.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  items:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                    properties:
                      metadata:
                        description: The plugin's name. (Kubernetes's ObjectMeta)
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      spec:
                        description: How the plugin runs.
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                        properties:
                          sidecar:
                            description: The plugin's place in the agent's pod.
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                            properties:
                              container:
                                description: The plugin's container, with the port on which it listens.
                                  (Kubernetes's Container)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                              automountServiceAccountToken:
                                description: Whether the plugin gets a token for the Kubernetes API. (boolean)
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                archiveLogs:
                  description: Whether each step's log is saved as an artifact. (boolean)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                artifactRepositoryRef:
                  description: The entry of a ConfigMap that says where artifacts go.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    configMap:
                      description: The ConfigMap's name, by default artifact-repositories. (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    key:
                      description: The key in the ConfigMap, by default the one that its annotation
                        names. (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                artifactGC:
                  description: When output artifacts are deleted from their store.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    strategy:
                      description: OnWorkflowCompletion, OnWorkflowDeletion or Never. (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    serviceAccountName:
                      description: The account of the pod that deletes them. (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    podMetadata:
                      description: Labels and annotations for the pod that deletes them.
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                      properties:
                        annotations:
                          description: Annotations to add. (strings)
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                          additionalProperties:
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                        labels:
                          description: Labels to add. (strings)
                          x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                          additionalProperties:
                            x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                    forceFinalizerRemoval:
                      description: Whether the workflow may be deleted even if its artifacts could not
                        be. (boolean)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    podSpecPatch:
                      description: A strategic merge patch for the pod that deletes them. (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                podGC:
                  description: When finished pods are deleted.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    strategy:
                      description: OnPodCompletion, OnPodSuccess, OnWorkflowCompletion or
                        OnWorkflowSuccess. By default pods stay as long as the
                        workflow. (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    labelSelector:
                      description: Only pods that match are deleted. (Kubernetes's LabelSelector)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    deleteDelayDuration:
                      description: How long a pod stays after it is due, such as 30s. (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                volumeClaimGC:
                  description: When the claims from volumeClaimTemplates are deleted.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    strategy:
                      description: OnWorkflowSuccess, which is the default, or OnWorkflowCompletion.
                        (string)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                ttlStrategy:
                  description: How long a completed workflow stays before it is deleted.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  properties:
                    secondsAfterCompletion:
                      description: After any end. (integer)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    secondsAfterSuccess:
                      description: After it has succeeded. (integer)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                    secondsAfterFailure:
                      description: After it has failed. (integer)
                      x-kubernetes-preserve-unknown-fields: true
                      nullable: true
              type: object
              x-kubernetes-map-type: atomic
            status:
              description: What has happened so far. It is not for users to write.
              x-kubernetes-preserve-unknown-fields: true
              properties:
                phase:
                  description: Pending, Running, Succeeded, Failed or Error. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                message:
                  description: Why it is in this phase. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                startedAt:
                  description: When it started. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                finishedAt:
                  description: When it ended. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                estimatedDuration:
                  description: How many seconds it is expected to take, from an earlier run.
                    (integer)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                progress:
                  description: Work done and work in all, such as 3/10. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                resourcesDuration:
                  description: For each resource, the amount requested times the seconds that it
                    was held. (integer)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  additionalProperties:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                conditions:
                  description: Further facts, such as Completed or SpecWarning. (type, status,
                    message)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                outputs:
                  description: The outputs that steps have given a globalName. (parameters,
                    artifacts, result, exitCode)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                nodes:
                  description: Each step, task and group that has begun, by its ID. (id, name,
                    type, displayName, templateName, templateRef, templateScope,
                    phase, message, boundaryID, children, outboundNodes,
                    startedAt, finishedAt, estimatedDuration, progress,
                    resourcesDuration, inputs, outputs, podIP, hostNodeName,
                    daemoned, nodeFlag, memoizationStatus,
                    synchronizationStatus, failedPodRestarts, restartingPodUID,
                    taskResultSynced)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                compressedNodes:
                  description: The nodes of a large workflow, compressed and in base64. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                offloadNodeStatusVersion:
                  description: The version of the nodes in the database, for a workflow that is
                    too large to hold them. (string)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                storedTemplates:
                  description: The templates of WorkflowTemplates that it uses, as they were at
                    its start. Its fields are as in workflow.spec.templates.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  additionalProperties:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                storedWorkflowTemplateSpec:
                  description: The spec merged with that of workflowTemplateRef, as it was at the
                    start. Its fields are as in workflow.spec.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                persistentVolumeClaims:
                  description: The claims that were made from volumeClaimTemplates. (Kubernetes's
                    Volume)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  items:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
                synchronization:
                  description: The locks that it holds and waits for. (mutex, semaphore)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                artifactRepositoryRef:
                  description: The repository that was chosen at the start. (configMap, key,
                    namespace, default, artifactRepository)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                artifactGCStatus:
                  description: How far the deletion of artifacts has come. (strategiesProcessed,
                    podsRecouped, notSpecified)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                taskResultsCompletionStatus:
                  description: For each node, whether Argo's controller has its final task result.
                    (boolean)
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                  additionalProperties:
                    x-kubernetes-preserve-unknown-fields: true
                    nullable: true
              type: object
              x-kubernetes-map-type: atomic
