# Generated from packages/core by `npm run generate`.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: fields.argoproj.io
spec:
  failurePolicy: Ignore
  matchConstraints:
    resourceRules:
      - apiGroups:
          - argoproj.io
        apiVersions:
          - v1alpha1
        operations:
          - CREATE
          - UPDATE
        resources:
          - workflows
          - workflowtemplates
          - clusterworkflowtemplates
          - cronworkflows
          - workfloweventbindings
  matchConditions:
    - name: not-the-controller
      expression: "!request.userInfo.username.matches('^system:serviceaccount:[^:]+:w\
        orkflow-controller$')"
  variables:
    - name: types
      expression: '{"list-8":{"*":"string"},"map-7":{"key":"string","operator":"string","values":"list-8","*":"any"},"list-6":{"*":"map-7"},"list-9":{"*":"map-7"},"map-5":{"matchExpressions":"list-6","matchFields":"list-9","*":"any"},"map-4":{"preference":"map-5","weight":"int32","*":"any"},"list-3":{"*":"map-4"},"list-11":{"*":"map-5"},"map-10":{"nodeSelectorTerms":"list-11","*":"any"},"map-2":{"preferredDuringSchedulingIgnoredDuringExecution":"list-3","requiredDuringSchedulingIgnoredDuringExecution":"map-10","*":"any"},"list-19":{"*":"string"},"map-18":{"key":"string","operator":"string","values":"list-19","*":"any"},"list-17":{"*":"map-18"},"map-20":{"*":"string"},"map-16":{"matchExpressions":"list-17","matchLabels":"map-20","*":"any"},"list-21":{"*":"string"},"list-22":{"*":"string"},"list-23":{"*":"string"},"map-15":{"labelSelector":"map-16","matchLabelKeys":"list-21","mismatchLabelKeys":"list-22","namespaceSelector":"map-16","namespaces":"list-23","topologyKey":"string","*":"any"},"map-14":{"podAffinityTerm":"map-15","weight":"int32","*":"any"},"list-13":{"*":"map-14"},"list-24":{"*":"map-15"},"map-12":{"preferredDuringSchedulingIgnoredDuringExecution":"list-13","requiredDuringSchedulingIgnoredDuringExecution":"list-24","*":"any"},"list-26":{"*":"map-14"},"list-27":{"*":"map-15"},"map-25":{"preferredDuringSchedulingIgnoredDuringExecution":"list-26","requiredDuringSchedulingIgnoredDuringExecution":"list-27","*":"any"},"map-1":{"nodeAffinity":"map-2","podAffinity":"map-12","podAntiAffinity":"map-25","*":"any"},"map-28":{"serviceAccountName":"string","*":"stray"},"list-31":{"*":"string"},"map-30":{"hostnames":"list-31","ip":"string","*":"any"},"list-29":{"*":"map-30"},"map-32":{"*":"string"},"map-35":{"name":"string","request":"string","*":"any"},"list-34":{"*":"map-35"},"map-36":{"*":"quantity"},"map-37":{"*":"quantity"},"map-33":{"claims":"list-34","limits":"map-36","requests":"map-37","*":"any"},"map-39":{"name":"string","resourceClaimName":"string","resourceClaimTemplateName":"string","*":"any"},"list-38":{"*":"map-39"},"map-41":{"localhostProfile":"string","type":"string","*":"any"},"map-42":{"level":"string","role":"string","type":"string","user":"string","*":"any"},"map-43":{"localhostProfile":"string","type":"string","*":"any"},"list-44":{"*":"int64"},"map-46":{"name":"string","value":"string","*":"any"},"list-45":{"*":"map-46"},"map-47":{"gmsaCredentialSpec":"string","gmsaCredentialSpecName":"string","hostProcess":"boolean","runAsUserName":"string","*":"any"},"map-40":{"appArmorProfile":"map-41","fsGroup":"int64","fsGroupChangePolicy":"string","runAsGroup":"int64","runAsNonRoot":"boolean","runAsUser":"int64","seLinuxChangePolicy":"string","seLinuxOptions":"map-42","seccompProfile":"map-43","supplementalGroups":"list-44","supplementalGroupsPolicy":"string","sysctls":"list-45","windowsOptions":"map-47","*":"any"},"map-49":{"effect":"string","key":"string","operator":"string","tolerationSeconds":"int64","value":"string","*":"any"},"list-48":{"*":"map-49"},"map-52":{"fsType":"string","partition":"int32","readOnly":"boolean","volumeID":"string","*":"any"},"map-53":{"cachingMode":"string","diskName":"string","diskURI":"string","fsType":"string","kind":"string","readOnly":"boolean","*":"any"},"map-54":{"readOnly":"boolean","secretName":"string","shareName":"string","*":"any"},"list-56":{"*":"string"},"map-57":{"name":"string","*":"any"},"map-55":{"monitors":"list-56","path":"string","readOnly":"boolean","secretFile":"string","secretRef":"map-57","user":"string","*":"any"},"map-58":{"fsType":"string","readOnly":"boolean","secretRef":"map-57","volumeID":"string","*":"any"},"map-61":{"key":"string","mode":"int32","path":"string","*":"any"},"list-60":{"*":"map-61"},"map-59":{"defaultMode":"int32","items":"list-60","name":"string","optional":"boolean","*":"any"},"map-63":{"*":"string"},"map-62":{"driver":"string","fsType":"string","nodePublishSecretRef":"map-57","readOnly":"boolean","volumeAttributes":"map-63","*":"any"},"map-67":{"apiVersion":"string","fieldPath":"string","*":"any"},"map-68":{"containerName":"string","divisor":"quantity","resource":"string","*":"any"},"map-66":{"fieldRef":"map-67","mode":"int32","path":"string","resourceFieldRef":"map-68","*":"any"},"list-65":{"*":"map-66"},"map-64":{"defaultMode":"int32","items":"list-65","*":"any"},"map-69":{"medium":"string","sizeLimit":"quantity","*":"any"},"map-73":{"*":"string"},"list-74":{"*":"string"},"map-75":{"*":"string"},"map-77":{"apiVersion":"string","fieldsType":"string","fieldsV1":"any","manager":"string","operation":"string","subresource":"string","time":"time","*":"any"},"list-76":{"*":"map-77"},"map-79":{"apiVersion":"string","blockOwnerDeletion":"boolean","controller":"boolean","kind":"string","name":"string","uid":"string","*":"any"},"list-78":{"*":"map-79"},"map-72":{"annotations":"map-73","creationTimestamp":"time","deletionGracePeriodSeconds":"int64","deletionTimestamp":"time","finalizers":"list-74","generateName":"string","generation":"int64","labels":"map-75","managedFields":"list-76","name":"string","namespace":"string","ownerReferences":"list-78","resourceVersion":"string","selfLink":"string","uid":"string","*":"any"},"list-81":{"*":"string"},"map-82":{"apiGroup":"string","kind":"string","name":"string","*":"any"},"map-83":{"apiGroup":"string","kind":"string","name":"string","namespace":"string","*":"any"},"map-85":{"*":"quantity"},"map-86":{"*":"quantity"},"map-84":{"limits":"map-85","requests":"map-86","*":"any"},"map-80":{"accessModes":"list-81","dataSource":"map-82","dataSourceRef":"map-83","resources":"map-84","selector":"map-16","storageClassName":"string","volumeAttributesClassName":"string","volumeMode":"string","volumeName":"string","*":"any"},"map-71":{"metadata":"map-72","spec":"map-80","*":"any"},"map-70":{"volumeClaimTemplate":"map-71","*":"any"},"list-88":{"*":"string"},"list-89":{"*":"string"},"map-87":{"fsType":"string","lun":"int32","readOnly":"boolean","targetWWNs":"list-88","wwids":"list-89","*":"any"},"map-91":{"*":"string"},"map-90":{"driver":"string","fsType":"string","options":"map-91","readOnly":"boolean","secretRef":"map-57","*":"any"},"map-92":{"datasetName":"string","datasetUUID":"string","*":"any"},"map-93":{"fsType":"string","partition":"int32","pdName":"string","readOnly":"boolean","*":"any"},"map-94":{"directory":"string","repository":"string","revision":"string","*":"any"},"map-95":{"endpoints":"string","path":"string","readOnly":"boolean","*":"any"},"map-96":{"path":"string","type":"string","*":"any"},"map-97":{"pullPolicy":"string","reference":"string","*":"any"},"list-99":{"*":"string"},"map-98":{"chapAuthDiscovery":"boolean","chapAuthSession":"boolean","fsType":"string","initiatorName":"string","iqn":"string","iscsiInterface":"string","lun":"int32","portals":"list-99","readOnly":"boolean","secretRef":"map-57","targetPortal":"string","*":"any"},"map-100":{"path":"string","readOnly":"boolean","server":"string","*":"any"},"map-101":{"claimName":"string","readOnly":"boolean","*":"any"},"map-102":{"fsType":"string","pdID":"string","*":"any"},"map-103":{"fsType":"string","readOnly":"boolean","volumeID":"string","*":"any"},"map-107":{"labelSelector":"map-16","name":"string","optional":"boolean","path":"string","signerName":"string","*":"any"},"list-109":{"*":"map-61"},"map-108":{"items":"list-109","name":"string","optional":"boolean","*":"any"},"list-111":{"*":"map-66"},"map-110":{"items":"list-111","*":"any"},"map-113":{"*":"string"},"map-112":{"certificateChainPath":"string","credentialBundlePath":"string","keyPath":"string","keyType":"string","maxExpirationSeconds":"int32","signerName":"string","userAnnotations":"map-113","*":"any"},"list-115":{"*":"map-61"},"map-114":{"items":"list-115","name":"string","optional":"boolean","*":"any"},"map-116":{"audience":"string","expirationSeconds":"int64","path":"string","*":"any"},"map-106":{"clusterTrustBundle":"map-107","configMap":"map-108","downwardAPI":"map-110","podCertificate":"map-112","secret":"map-114","serviceAccountToken":"map-116","*":"any"},"list-105":{"*":"map-106"},"map-104":{"defaultMode":"int32","sources":"list-105","*":"any"},"map-117":{"group":"string","readOnly":"boolean","registry":"string","tenant":"string","user":"string","volume":"string","*":"any"},"list-119":{"*":"string"},"map-118":{"fsType":"string","image":"string","keyring":"string","monitors":"list-119","pool":"string","readOnly":"boolean","secretRef":"map-57","user":"string","*":"any"},"map-120":{"fsType":"string","gateway":"string","protectionDomain":"string","readOnly":"boolean","secretRef":"map-57","sslEnabled":"boolean","storageMode":"string","storagePool":"string","system":"string","volumeName":"string","*":"any"},"list-122":{"*":"map-61"},"map-121":{"defaultMode":"int32","items":"list-122","optional":"boolean","secretName":"string","*":"any"},"map-123":{"fsType":"string","readOnly":"boolean","secretRef":"map-57","volumeName":"string","volumeNamespace":"string","*":"any"},"map-124":{"fsType":"string","storagePolicyID":"string","storagePolicyName":"string","volumePath":"string","*":"any"},"map-51":{"awsElasticBlockStore":"map-52","azureDisk":"map-53","azureFile":"map-54","cephfs":"map-55","cinder":"map-58","configMap":"map-59","csi":"map-62","downwardAPI":"map-64","emptyDir":"map-69","ephemeral":"map-70","fc":"map-87","flexVolume":"map-90","flocker":"map-92","gcePersistentDisk":"map-93","gitRepo":"map-94","glusterfs":"map-95","hostPath":"map-96","image":"map-97","iscsi":"map-98","name":"string","nfs":"map-100","persistentVolumeClaim":"map-101","photonPersistentDisk":"map-102","portworxVolume":"map-103","projected":"map-104","quobyte":"map-117","rbd":"map-118","scaleIO":"map-120","secret":"map-121","storageos":"map-123","vsphereVolume":"map-124","*":"any"},"list-50":{"*":"map-51"},"map-129":{"*":"stray"},"map-130":{"key":"string","name":"string","optional":"boolean","*":"any"},"map-131":{"key":"string","name":"string","optional":"boolean","*":"any"},"map-128":{"path":"string","jsonPath":"string","jqFilter":"string","event":"string","parameter":"string","expression":"string","supplied":"map-129","configMapKeyRef":"map-130","secretKeyRef":"map-131","default":"any","*":"stray"},"list-132":{"*":"any"},"map-133":{"*":"any"},"map-127":{"name":"string","value":"any","default":"any","valueFrom":"map-128","globalName":"string","enum":"list-132","description":"any","schema":"map-133","*":"stray"},"list-126":{"*":"map-127"},"map-137":{"objectLocking":"boolean","*":"stray"},"map-138":{"enableEncryption":"boolean","kmsKeyId":"string","kmsEncryptionContext":"string","serverSideCustomerKeySecret":"map-130","*":"stray"},"map-136":{"endpoint":"string","bucket":"string","region":"string","insecure":"boolean","addressingStyle":"string","accessKeySecret":"map-130","secretKeySecret":"map-130","sessionTokenSecret":"map-130","caSecret":"map-130","roleARN":"string","useSDKCreds":"boolean","createBucketIfNotPresent":"map-137","encryptionOptions":"map-138","key":"string","*":"stray"},"map-139":{"bucket":"string","serviceAccountKeySecret":"map-130","key":"string","*":"stray"},"map-140":{"endpoint":"string","container":"string","accountKeySecret":"map-130","useSDKCreds":"boolean","blob":"string","*":"stray"},"map-142":{"markInfrequentAccessAfterDays":"int32","markDeletionAfterDays":"int32","*":"stray"},"map-141":{"endpoint":"string","bucket":"string","accessKeySecret":"map-130","secretKeySecret":"map-130","securityToken":"string","useSDKCreds":"boolean","createBucketIfNotPresent":"boolean","lifecycleRule":"map-142","key":"string","*":"stray"},"list-144":{"*":"string"},"map-143":{"addresses":"list-144","hdfsUser":"string","force":"boolean","dataTransferProtection":"string","krbCCacheSecret":"map-130","krbKeytabSecret":"map-130","krbConfigConfigMap":"map-130","krbUsername":"string","krbRealm":"string","krbServicePrincipalName":"string","path":"string","*":"stray"},"map-145":{"usernameSecret":"map-130","passwordSecret":"map-130","url":"string","*":"stray"},"list-147":{"*":"string"},"map-146":{"usernameSecret":"map-130","passwordSecret":"map-130","repo":"string","revision":"string","branch":"string","singleBranch":"boolean","depth":"uint64","fetch":"list-147","disableSubmodules":"boolean","sshPrivateKeySecret":"map-130","insecureIgnoreHostKey":"boolean","insecureSkipTLS":"boolean","*":"stray"},"map-150":{"name":"string","value":"string","*":"stray"},"list-149":{"*":"map-150"},"map-152":{"usernameSecret":"map-130","passwordSecret":"map-130","*":"stray"},"map-153":{"clientCertSecret":"map-130","clientKeySecret":"map-130","*":"stray"},"list-155":{"*":"string"},"map-157":{"key":"string","value":"string","*":"stray"},"list-156":{"*":"map-157"},"map-154":{"clientIDSecret":"map-130","clientSecretSecret":"map-130","tokenURLSecret":"map-130","scopes":"list-155","endpointParams":"list-156","*":"stray"},"map-151":{"basicAuth":"map-152","clientCert":"map-153","oauth2":"map-154","*":"stray"},"map-148":{"url":"string","headers":"list-149","auth":"map-151","saveStreamViaFile":"boolean","*":"stray"},"map-158":{"data":"string","*":"stray"},"map-159":{"name":"string","configuration":"string","connectionTimeoutSeconds":"int32","key":"string","*":"stray"},"map-161":{"compressionLevel":"int32","*":"stray"},"map-160":{"tar":"map-161","zip":"map-129","none":"map-129","*":"stray"},"map-164":{"*":"string"},"map-165":{"*":"string"},"map-163":{"annotations":"map-164","labels":"map-165","*":"stray"},"map-162":{"strategy":"string","serviceAccountName":"string","podMetadata":"map-163","*":"stray"},"map-135":{"archiveLogs":"boolean","s3":"map-136","gcs":"map-139","azure":"map-140","oss":"map-141","hdfs":"map-143","artifactory":"map-145","git":"map-146","http":"map-148","raw":"map-158","plugin":"map-159","name":"string","path":"string","mode":"int32","recurseMode":"boolean","from":"string","fromExpression":"string","subPath":"string","optional":"boolean","globalName":"string","archive":"map-160","artifactGC":"map-162","deleted":"boolean","*":"stray"},"list-134":{"*":"map-135"},"map-125":{"parameters":"list-126","artifacts":"list-134","*":"stray"},"map-168":{"*":"string"},"map-169":{"parameters":"list-126","artifacts":"list-134","result":"string","exitCode":"string","*":"stray"},"list-171":{"*":"string"},"list-172":{"*":"string"},"map-176":{"key":"string","name":"string","optional":"boolean","*":"any"},"map-177":{"key":"string","optional":"boolean","path":"string","volumeName":"string","*":"any"},"map-178":{"key":"string","name":"string","optional":"boolean","*":"any"},"map-175":{"configMapKeyRef":"map-176","fieldRef":"map-67","fileKeyRef":"map-177","resourceFieldRef":"map-68","secretKeyRef":"map-178","*":"any"},"map-174":{"name":"string","value":"string","valueFrom":"map-175","*":"any"},"list-173":{"*":"map-174"},"map-181":{"name":"string","optional":"boolean","*":"any"},"map-182":{"name":"string","optional":"boolean","*":"any"},"map-180":{"configMapRef":"map-181","prefix":"string","secretRef":"map-182","*":"any"},"list-179":{"*":"map-180"},"list-186":{"*":"string"},"map-185":{"command":"list-186","*":"any"},"map-189":{"name":"string","value":"string","*":"any"},"list-188":{"*":"map-189"},"map-187":{"host":"string","httpHeaders":"list-188","path":"string","port":"int-or-string","scheme":"string","*":"any"},"map-190":{"seconds":"int64","*":"any"},"map-191":{"host":"string","port":"int-or-string","*":"any"},"map-184":{"exec":"map-185","httpGet":"map-187","sleep":"map-190","tcpSocket":"map-191","*":"any"},"map-183":{"postStart":"map-184","preStop":"map-184","stopSignal":"string","*":"any"},"map-193":{"port":"int32","service":"string","*":"any"},"map-192":{"exec":"map-185","failureThreshold":"int32","grpc":"map-193","httpGet":"map-187","initialDelaySeconds":"int32","periodSeconds":"int32","successThreshold":"int32","tcpSocket":"map-191","terminationGracePeriodSeconds":"int64","timeoutSeconds":"int32","*":"any"},"map-195":{"containerPort":"int32","hostIP":"string","hostPort":"int32","name":"string","protocol":"string","*":"any"},"list-194":{"*":"map-195"},"map-197":{"resourceName":"string","restartPolicy":"string","*":"any"},"list-196":{"*":"map-197"},"list-201":{"*":"int32"},"map-200":{"operator":"string","values":"list-201","*":"any"},"map-199":{"action":"string","exitCodes":"map-200","*":"any"},"list-198":{"*":"map-199"},"list-204":{"*":"string"},"list-205":{"*":"string"},"map-203":{"add":"list-204","drop":"list-205","*":"any"},"map-202":{"allowPrivilegeEscalation":"boolean","appArmorProfile":"map-41","capabilities":"map-203","privileged":"boolean","procMount":"string","readOnlyRootFilesystem":"boolean","runAsGroup":"int64","runAsNonRoot":"boolean","runAsUser":"int64","seLinuxOptions":"map-42","seccompProfile":"map-43","windowsOptions":"map-47","*":"any"},"map-207":{"devicePath":"string","name":"string","*":"any"},"list-206":{"*":"map-207"},"map-209":{"mountPath":"string","mountPropagation":"string","name":"string","readOnly":"boolean","recursiveReadOnly":"string","subPath":"string","subPathExpr":"string","*":"any"},"list-208":{"*":"map-209"},"map-170":{"args":"list-171","command":"list-172","env":"list-173","envFrom":"list-179","image":"string","imagePullPolicy":"string","lifecycle":"map-183","livenessProbe":"map-192","name":"string","ports":"list-194","readinessProbe":"map-192","resizePolicy":"list-196","resources":"map-33","restartPolicy":"string","restartPolicyRules":"list-198","securityContext":"map-202","startupProbe":"map-192","stdin":"boolean","stdinOnce":"boolean","terminationMessagePath":"string","terminationMessagePolicy":"string","tty":"boolean","volumeDevices":"list-206","volumeMounts":"list-208","workingDir":"string","*":"any"},"map-210":{"args":"list-171","command":"list-172","env":"list-173","envFrom":"list-179","image":"string","imagePullPolicy":"string","lifecycle":"map-183","livenessProbe":"map-192","name":"string","ports":"list-194","readinessProbe":"map-192","resizePolicy":"list-196","resources":"map-33","restartPolicy":"string","restartPolicyRules":"list-198","securityContext":"map-202","startupProbe":"map-192","stdin":"boolean","stdinOnce":"boolean","terminationMessagePath":"string","terminationMessagePolicy":"string","tty":"boolean","volumeDevices":"list-206","volumeMounts":"list-208","workingDir":"string","source":"string","*":"any"},"list-214":{"*":"string"},"map-213":{"args":"list-171","command":"list-172","env":"list-173","envFrom":"list-179","image":"string","imagePullPolicy":"string","lifecycle":"map-183","livenessProbe":"map-192","name":"string","ports":"list-194","readinessProbe":"map-192","resizePolicy":"list-196","resources":"map-33","restartPolicy":"string","restartPolicyRules":"list-198","securityContext":"map-202","startupProbe":"map-192","stdin":"boolean","stdinOnce":"boolean","terminationMessagePath":"string","terminationMessagePolicy":"string","tty":"boolean","volumeDevices":"list-206","volumeMounts":"list-208","workingDir":"string","dependencies":"list-214","*":"any"},"list-212":{"*":"map-213"},"list-215":{"*":"map-209"},"map-216":{"retries":"int-or-string","duration":"string","*":"stray"},"map-211":{"containers":"list-212","volumeMounts":"list-215","retryStrategy":"map-216","*":"stray"},"map-218":{"artifactPaths":"map-135","*":"stray"},"map-220":{"expression":"string","*":"stray"},"list-219":{"*":"map-220"},"map-217":{"source":"map-218","transformation":"list-219","*":"stray"},"map-222":{"artifact":"map-135","*":"stray"},"list-223":{"*":"string"},"map-221":{"action":"string","manifest":"string","manifestFrom":"map-222","flags":"list-223","mergeStrategy":"string","setOwnerReference":"boolean","successCondition":"string","failureCondition":"string","*":"stray"},"map-227":{"secretKeyRef":"map-130","*":"stray"},"map-226":{"name":"string","value":"string","valueFrom":"map-227","*":"stray"},"list-225":{"*":"map-226"},"map-228":{"bytes":"bytes","*":"stray"},"map-224":{"url":"string","method":"string","headers":"list-225","body":"string","bodyFrom":"map-228","timeoutSeconds":"int64","successCondition":"string","insecureSkipVerify":"boolean","*":"stray"},"map-229":{"duration":"string","*":"stray"},"map-231":{"args":"list-171","command":"list-172","env":"list-173","envFrom":"list-179","image":"string","imagePullPolicy":"string","lifecycle":"map-183","livenessProbe":"map-192","name":"string","ports":"list-194","readinessProbe":"map-192","resizePolicy":"list-196","resources":"map-33","restartPolicy":"string","restartPolicyRules":"list-198","securityContext":"map-202","startupProbe":"map-192","stdin":"boolean","stdinOnce":"boolean","terminationMessagePath":"string","terminationMessagePolicy":"string","tty":"boolean","volumeDevices":"list-206","volumeMounts":"list-208","workingDir":"string","mirrorVolumeMounts":"boolean","*":"any"},"list-230":{"*":"map-231"},"list-232":{"*":"map-231"},"map-233":{"archiveLogs":"boolean","s3":"map-136","gcs":"map-139","azure":"map-140","oss":"map-141","hdfs":"map-143","artifactory":"map-145","git":"map-146","http":"map-148","raw":"map-158","plugin":"map-159","*":"stray"},"map-234":{"terminateRunningPods":"boolean","when":"string","*":"stray"},"map-236":{"duration":"string","factor":"int-or-string","maxDuration":"string","cap":"string","*":"stray"},"map-237":{"nodeAntiAffinity":"map-129","*":"stray"},"map-235":{"limit":"int-or-string","retryPolicy":"string","expression":"string","backoff":"map-236","affinity":"map-237","*":"stray"},"map-240":{"name":"string","namespace":"string","database":"boolean","*":"stray"},"list-239":{"*":"map-240"},"map-243":{"key":"string","*":"stray"},"map-242":{"configMapKeyRef":"map-130","namespace":"string","database":"map-243","*":"stray"},"list-241":{"*":"map-242"},"map-238":{"mutexes":"list-239","semaphores":"list-241","*":"stray"},"map-246":{"name":"string","*":"any"},"map-245":{"configMap":"map-246","*":"stray"},"map-244":{"key":"string","cache":"map-245","maxAge":"string","*":"stray"},"map-251":{"key":"string","value":"string","*":"stray"},"list-250":{"*":"map-251"},"map-252":{"value":"string","*":"stray"},"map-253":{"value":"string","realtime":"boolean","operation":"string","*":"stray"},"list-255":{"*":"any"},"map-254":{"value":"string","buckets":"list-255","*":"stray"},"map-249":{"name":"string","help":"string","when":"string","labels":"list-250","counter":"map-252","gauge":"map-253","histogram":"map-254","*":"stray"},"list-248":{"*":"map-249"},"map-247":{"prometheus":"list-248","*":"stray"},"map-259":{"name":"string","template":"string","clusterScope":"boolean","*":"stray"},"list-260":{"*":"any"},"map-261":{"count":"int-or-string","start":"int-or-string","end":"int-or-string","format":"string","*":"stray"},"map-262":{"error":"boolean","failed":"boolean","*":"stray"},"map-264":{"template":"string","templateRef":"map-259","arguments":"map-125","expression":"string","*":"stray"},"map-263":{"*":"map-264"},"map-266":{"serviceAccountName":"string","*":"any"},"list-267":{"*":"map-30"},"map-268":{"*":"string"},"list-269":{"*":"map-39"},"list-270":{"*":"map-49"},"list-271":{"*":"map-51"},"map-272":{"*":"string"},"map-277":{"*":"any"},"map-276":{"path":"string","jsonPath":"string","jqFilter":"string","event":"string","parameter":"string","expression":"string","supplied":"map-277","configMapKeyRef":"map-130","secretKeyRef":"map-131","default":"any","*":"any"},"list-278":{"*":"any"},"map-279":{"*":"any"},"map-275":{"name":"string","value":"any","default":"any","valueFrom":"map-276","globalName":"string","enum":"list-278","description":"any","schema":"map-279","*":"any"},"list-274":{"*":"map-275"},"map-283":{"objectLocking":"boolean","*":"any"},"map-284":{"enableEncryption":"boolean","kmsKeyId":"string","kmsEncryptionContext":"string","serverSideCustomerKeySecret":"map-130","*":"any"},"map-282":{"endpoint":"string","bucket":"string","region":"string","insecure":"boolean","addressingStyle":"string","accessKeySecret":"map-130","secretKeySecret":"map-130","sessionTokenSecret":"map-130","caSecret":"map-130","roleARN":"string","useSDKCreds":"boolean","createBucketIfNotPresent":"map-283","encryptionOptions":"map-284","key":"string","*":"any"},"map-285":{"bucket":"string","serviceAccountKeySecret":"map-130","key":"string","*":"any"},"map-286":{"endpoint":"string","container":"string","accountKeySecret":"map-130","useSDKCreds":"boolean","blob":"string","*":"any"},"map-288":{"markInfrequentAccessAfterDays":"int32","markDeletionAfterDays":"int32","*":"any"},"map-287":{"endpoint":"string","bucket":"string","accessKeySecret":"map-130","secretKeySecret":"map-130","securityToken":"string","useSDKCreds":"boolean","createBucketIfNotPresent":"boolean","lifecycleRule":"map-288","key":"string","*":"any"},"list-290":{"*":"string"},"map-289":{"addresses":"list-290","hdfsUser":"string","force":"boolean","dataTransferProtection":"string","krbCCacheSecret":"map-130","krbKeytabSecret":"map-130","krbConfigConfigMap":"map-130","krbUsername":"string","krbRealm":"string","krbServicePrincipalName":"string","path":"string","*":"any"},"map-291":{"usernameSecret":"map-130","passwordSecret":"map-130","url":"string","*":"any"},"list-293":{"*":"string"},"map-292":{"usernameSecret":"map-130","passwordSecret":"map-130","repo":"string","revision":"string","branch":"string","singleBranch":"boolean","depth":"uint64","fetch":"list-293","disableSubmodules":"boolean","sshPrivateKeySecret":"map-130","insecureIgnoreHostKey":"boolean","insecureSkipTLS":"boolean","*":"any"},"map-296":{"name":"string","value":"string","*":"any"},"list-295":{"*":"map-296"},"map-298":{"usernameSecret":"map-130","passwordSecret":"map-130","*":"any"},"map-299":{"clientCertSecret":"map-130","clientKeySecret":"map-130","*":"any"},"list-301":{"*":"string"},"map-303":{"key":"string","value":"string","*":"any"},"list-302":{"*":"map-303"},"map-300":{"clientIDSecret":"map-130","clientSecretSecret":"map-130","tokenURLSecret":"map-130","scopes":"list-301","endpointParams":"list-302","*":"any"},"map-297":{"basicAuth":"map-298","clientCert":"map-299","oauth2":"map-300","*":"any"},"map-294":{"url":"string","headers":"list-295","auth":"map-297","saveStreamViaFile":"boolean","*":"any"},"map-304":{"data":"string","*":"any"},"map-305":{"name":"string","configuration":"string","connectionTimeoutSeconds":"int32","key":"string","*":"any"},"map-307":{"compressionLevel":"int32","*":"any"},"map-306":{"tar":"map-307","zip":"map-277","none":"map-277","*":"any"},"map-310":{"*":"string"},"map-311":{"*":"string"},"map-309":{"annotations":"map-310","labels":"map-311","*":"any"},"map-308":{"strategy":"string","serviceAccountName":"string","podMetadata":"map-309","*":"any"},"map-281":{"archiveLogs":"boolean","s3":"map-282","gcs":"map-285","azure":"map-286","oss":"map-287","hdfs":"map-289","artifactory":"map-291","git":"map-292","http":"map-294","raw":"map-304","plugin":"map-305","name":"string","path":"string","mode":"int32","recurseMode":"boolean","from":"string","fromExpression":"string","subPath":"string","optional":"boolean","globalName":"string","archive":"map-306","artifactGC":"map-308","deleted":"boolean","*":"any"},"list-280":{"*":"map-281"},"map-273":{"parameters":"list-274","artifacts":"list-280","*":"any"},"map-312":{"parameters":"list-274","artifacts":"list-280","result":"string","exitCode":"string","*":"any"},"list-314":{"*":"map-213"},"list-315":{"*":"map-209"},"map-316":{"retries":"int-or-string","duration":"string","*":"any"},"map-313":{"containers":"list-314","volumeMounts":"list-315","retryStrategy":"map-316","*":"any"},"map-318":{"artifactPaths":"map-281","*":"any"},"map-320":{"expression":"string","*":"any"},"list-319":{"*":"map-320"},"map-317":{"source":"map-318","transformation":"list-319","*":"any"},"map-322":{"artifact":"map-281","*":"any"},"list-323":{"*":"string"},"map-321":{"action":"string","manifest":"string","manifestFrom":"map-322","flags":"list-323","mergeStrategy":"string","setOwnerReference":"boolean","successCondition":"string","failureCondition":"string","*":"any"},"map-327":{"secretKeyRef":"map-130","*":"any"},"map-326":{"name":"string","value":"string","valueFrom":"map-327","*":"any"},"list-325":{"*":"map-326"},"map-328":{"bytes":"bytes","*":"any"},"map-324":{"url":"string","method":"string","headers":"list-325","body":"string","bodyFrom":"map-328","timeoutSeconds":"int64","successCondition":"string","insecureSkipVerify":"boolean","*":"any"},"map-329":{"duration":"string","*":"any"},"list-330":{"*":"map-231"},"list-331":{"*":"map-231"},"map-332":{"archiveLogs":"boolean","s3":"map-282","gcs":"map-285","azure":"map-286","oss":"map-287","hdfs":"map-289","artifactory":"map-291","git":"map-292","http":"map-294","raw":"map-304","plugin":"map-305","*":"any"},"map-333":{"terminateRunningPods":"boolean","when":"string","*":"any"},"map-335":{"duration":"string","factor":"int-or-string","maxDuration":"string","cap":"string","*":"any"},"map-336":{"nodeAntiAffinity":"map-277","*":"any"},"map-334":{"limit":"int-or-string","retryPolicy":"string","expression":"string","backoff":"map-335","affinity":"map-336","*":"any"},"map-339":{"name":"string","namespace":"string","database":"boolean","*":"any"},"list-338":{"*":"map-339"},"map-342":{"key":"string","*":"any"},"map-341":{"configMapKeyRef":"map-130","namespace":"string","database":"map-342","*":"any"},"list-340":{"*":"map-341"},"map-337":{"mutexes":"list-338","semaphores":"list-340","*":"any"},"map-344":{"configMap":"map-246","*":"any"},"map-343":{"key":"string","cache":"map-344","maxAge":"string","*":"any"},"map-349":{"key":"string","value":"string","*":"any"},"list-348":{"*":"map-349"},"map-350":{"value":"string","*":"any"},"map-351":{"value":"string","realtime":"boolean","operation":"string","*":"any"},"list-353":{"*":"any"},"map-352":{"value":"string","buckets":"list-353","*":"any"},"map-347":{"name":"string","help":"string","when":"string","labels":"list-348","counter":"map-350","gauge":"map-351","histogram":"map-352","*":"any"},"list-346":{"*":"map-347"},"map-345":{"prometheus":"list-346","*":"any"},"map-357":{"name":"string","template":"string","clusterScope":"boolean","*":"any"},"list-358":{"*":"any"},"map-359":{"count":"int-or-string","start":"int-or-string","end":"int-or-string","format":"string","*":"any"},"map-360":{"error":"boolean","failed":"boolean","*":"any"},"map-362":{"template":"string","templateRef":"map-357","arguments":"map-273","expression":"string","*":"any"},"map-361":{"*":"map-362"},"map-356":{"name":"string","template":"string","templateRef":"map-357","arguments":"map-273","when":"string","withItems":"list-358","withParam":"string","withSequence":"map-359","continueOn":"map-360","onExit":"string","hooks":"map-361","inline":"map-265","*":"unknown"},"list-355":{"*":"map-356"},"list-354":{"*":"list-355"},"list-366":{"*":"string"},"map-365":{"name":"string","template":"string","templateRef":"map-357","arguments":"map-273","when":"string","withItems":"list-358","withParam":"string","withSequence":"map-359","continueOn":"map-360","onExit":"string","hooks":"map-361","inline":"map-265","dependencies":"list-366","depends":"string","*":"any"},"list-364":{"*":"map-365"},"map-363":{"tasks":"list-364","target":"string","failFast":"boolean","*":"any"},"map-265":{"affinity":"map-1","automountServiceAccountToken":"boolean","executor":"map-266","hostAliases":"list-267","nodeSelector":"map-268","podResources":"map-33","podSpecPatch":"string","resourceClaims":"list-269","schedulerName":"string","securityContext":"map-40","serviceAccountName":"string","tolerations":"list-270","volumes":"list-271","name":"string","annotations":"map-272","inputs":"map-273","outputs":"map-312","container":"map-170","script":"map-210","containerSet":"map-313","data":"map-317","resource":"map-321","http":"map-324","plugin":"one-key","suspend":"map-329","metadata":"map-309","daemon":"boolean","initContainers":"list-330","sidecars":"list-331","priorityClassName":"string","archiveLocation":"map-332","activeDeadlineSeconds":"int-or-string","timeout":"string","pendingTimeout":"string","parallelism":"int64","failFast":"boolean","failureStrategy":"map-333","retryStrategy":"map-334","synchronization":"map-337","memoize":"map-343","metrics":"map-345","steps":"list-354","dag":"map-363","*":"any"},"map-258":{"name":"string","template":"string","templateRef":"map-259","arguments":"map-125","when":"string","withItems":"list-260","withParam":"string","withSequence":"map-261","continueOn":"map-262","onExit":"string","hooks":"map-263","inline":"map-265","*":"unknown"},"list-257":{"*":"map-258"},"list-256":{"*":"list-257"},"list-370":{"*":"string"},"map-369":{"name":"string","template":"string","templateRef":"map-259","arguments":"map-125","when":"string","withItems":"list-260","withParam":"string","withSequence":"map-261","continueOn":"map-262","onExit":"string","hooks":"map-263","inline":"map-265","dependencies":"list-370","depends":"string","*":"stray"},"list-368":{"*":"map-369"},"map-367":{"tasks":"list-368","target":"string","failFast":"boolean","*":"stray"},"map-167":{"affinity":"map-1","automountServiceAccountToken":"boolean","executor":"map-28","hostAliases":"list-29","nodeSelector":"map-32","podResources":"map-33","podSpecPatch":"string","resourceClaims":"list-38","schedulerName":"string","securityContext":"map-40","serviceAccountName":"string","tolerations":"list-48","volumes":"list-50","name":"string","annotations":"map-168","inputs":"map-125","outputs":"map-169","container":"map-170","script":"map-210","containerSet":"map-211","data":"map-217","resource":"map-221","http":"map-224","plugin":"one-key","suspend":"map-229","metadata":"map-163","daemon":"boolean","initContainers":"list-230","sidecars":"list-232","priorityClassName":"string","archiveLocation":"map-233","activeDeadlineSeconds":"int-or-string","timeout":"string","pendingTimeout":"string","parallelism":"int64","failFast":"boolean","failureStrategy":"map-234","retryStrategy":"map-235","synchronization":"map-238","memoize":"map-244","metrics":"map-247","steps":"list-256","dag":"map-367","*":"stray"},"list-166":{"*":"map-167"},"map-371":{"name":"string","clusterScope":"boolean","*":"stray"},"map-374":{"expression":"string","*":"stray"},"map-373":{"*":"map-374"},"map-372":{"annotations":"map-164","labels":"map-165","labelsFrom":"map-373","*":"stray"},"map-375":{"*":"map-264"},"map-376":{"maxUnavailable":"int-or-string","minAvailable":"int-or-string","selector":"map-16","unhealthyPodEvictionPolicy":"string","*":"any"},"list-377":{"*":"map-246"},"list-379":{"*":"string"},"map-381":{"name":"string","value":"string","*":"any"},"list-380":{"*":"map-381"},"list-382":{"*":"string"},"map-378":{"nameservers":"list-379","options":"list-380","searches":"list-382","*":"any"},"list-386":{"*":"string"},"map-387":{"*":"string"},"map-388":{"*":"quantity"},"map-389":{"*":"quantity"},"map-391":{"lastProbeTime":"time","lastTransitionTime":"time","message":"string","reason":"string","status":"string","type":"string","*":"any"},"list-390":{"*":"map-391"},"map-392":{"status":"string","targetVolumeAttributesClassName":"string","*":"any"},"map-385":{"accessModes":"list-386","allocatedResourceStatuses":"map-387","allocatedResources":"map-388","capacity":"map-389","conditions":"list-390","currentVolumeAttributesClassName":"string","modifyVolumeStatus":"map-392","phase":"string","*":"any"},"map-384":{"apiVersion":"string","kind":"string","metadata":"map-72","spec":"map-80","status":"map-385","*":"any"},"list-383":{"*":"map-384"},"map-396":{"container":"map-170","automountServiceAccountToken":"boolean","*":"stray"},"map-395":{"sidecar":"map-396","*":"stray"},"map-394":{"metadata":"map-72","spec":"map-395","*":"stray"},"list-393":{"*":"map-394"},"map-397":{"configMap":"string","key":"string","*":"stray"},"map-398":{"strategy":"string","serviceAccountName":"string","podMetadata":"map-163","forceFinalizerRemoval":"boolean","podSpecPatch":"string","*":"stray"},"map-399":{"strategy":"string","labelSelector":"map-16","deleteDelayDuration":"string","*":"stray"},"map-400":{"strategy":"string","*":"stray"},"map-401":{"secondsAfterCompletion":"int32","secondsAfterSuccess":"int32","secondsAfterFailure":"int32","*":"stray"},"map-0":{"affinity":"map-1","automountServiceAccountToken":"boolean","executor":"map-28","hostAliases":"list-29","nodeSelector":"map-32","podResources":"map-33","podSpecPatch":"string","resourceClaims":"list-38","schedulerName":"string","securityContext":"map-40","serviceAccountName":"string","tolerations":"list-48","volumes":"list-50","entrypoint":"string","arguments":"map-125","templates":"list-166","templateDefaults":"map-167","workflowTemplateRef":"map-371","workflowMetadata":"map-372","onExit":"string","hooks":"map-375","suspend":"boolean","shutdown":"string","activeDeadlineSeconds":"int64","parallelism":"int64","priority":"int32","retryStrategy":"map-235","synchronization":"map-238","metrics":"map-247","podMetadata":"map-163","podPriorityClassName":"string","podDisruptionBudget":"map-376","imagePullSecrets":"list-377","hostNetwork":"boolean","dnsPolicy":"string","dnsConfig":"map-378","volumeClaimTemplates":"list-383","executorPlugins":"list-393","archiveLogs":"boolean","artifactRepositoryRef":"map-397","artifactGC":"map-398","podGC":"map-399","volumeClaimGC":"map-400","ttlStrategy":"map-401","*":"stray"},"map-403":{"*":"int64"},"map-405":{"type":"string","status":"string","message":"string","*":"any"},"list-404":{"*":"map-405"},"list-408":{"*":"string"},"list-409":{"*":"string"},"map-410":{"*":"int64"},"map-411":{"hooked":"boolean","retried":"boolean","*":"any"},"map-412":{"hit":"boolean","key":"string","cacheName":"string","*":"any"},"map-413":{"waiting":"string","*":"any"},"map-407":{"id":"string","name":"string","type":"string","displayName":"string","templateName":"string","templateRef":"map-357","templateScope":"string","phase":"string","message":"string","boundaryID":"string","children":"list-408","outboundNodes":"list-409","startedAt":"time","finishedAt":"time","estimatedDuration":"int64","progress":"string","resourcesDuration":"map-410","inputs":"map-273","outputs":"map-312","podIP":"string","hostNodeName":"string","daemoned":"boolean","nodeFlag":"map-411","memoizationStatus":"map-412","synchronizationStatus":"map-413","failedPodRestarts":"int32","restartingPodUID":"string","taskResultSynced":"boolean","*":"any"},"map-406":{"*":"map-407"},"map-414":{"*":"map-265"},"list-416":{"*":"map-265"},"map-417":{"name":"string","clusterScope":"boolean","*":"any"},"map-420":{"expression":"string","*":"any"},"map-419":{"*":"map-420"},"map-418":{"annotations":"map-310","labels":"map-311","labelsFrom":"map-419","*":"any"},"map-421":{"*":"map-362"},"list-422":{"*":"map-246"},"list-423":{"*":"map-384"},"map-427":{"container":"map-170","automountServiceAccountToken":"boolean","*":"any"},"map-426":{"sidecar":"map-427","*":"any"},"map-425":{"metadata":"map-72","spec":"map-426","*":"any"},"list-424":{"*":"map-425"},"map-428":{"configMap":"string","key":"string","*":"any"},"map-429":{"strategy":"string","serviceAccountName":"string","podMetadata":"map-309","forceFinalizerRemoval":"boolean","podSpecPatch":"string","*":"any"},"map-430":{"strategy":"string","labelSelector":"map-16","deleteDelayDuration":"string","*":"any"},"map-431":{"strategy":"string","*":"any"},"map-432":{"secondsAfterCompletion":"int32","secondsAfterSuccess":"int32","secondsAfterFailure":"int32","*":"any"},"map-415":{"affinity":"map-1","automountServiceAccountToken":"boolean","executor":"map-266","hostAliases":"list-267","nodeSelector":"map-268","podResources":"map-33","podSpecPatch":"string","resourceClaims":"list-269","schedulerName":"string","securityContext":"map-40","serviceAccountName":"string","tolerations":"list-270","volumes":"list-271","entrypoint":"string","arguments":"map-273","templates":"list-416","templateDefaults":"map-265","workflowTemplateRef":"map-417","workflowMetadata":"map-418","onExit":"string","hooks":"map-421","suspend":"boolean","shutdown":"string","activeDeadlineSeconds":"int64","parallelism":"int64","priority":"int32","retryStrategy":"map-334","synchronization":"map-337","metrics":"map-345","podMetadata":"map-309","podPriorityClassName":"string","podDisruptionBudget":"map-376","imagePullSecrets":"list-422","hostNetwork":"boolean","dnsPolicy":"string","dnsConfig":"map-378","volumeClaimTemplates":"list-423","executorPlugins":"list-424","archiveLogs":"boolean","artifactRepositoryRef":"map-428","artifactGC":"map-429","podGC":"map-430","volumeClaimGC":"map-431","ttlStrategy":"map-432","*":"any"},"list-433":{"*":"map-51"},"map-437":{"mutex":"string","holder":"string","*":"any"},"list-436":{"*":"map-437"},"map-435":{"holding":"list-436","waiting":"list-436","*":"any"},"list-441":{"*":"string"},"map-440":{"semaphore":"string","holders":"list-441","*":"any"},"list-439":{"*":"map-440"},"map-438":{"holding":"list-439","waiting":"list-439","*":"any"},"map-434":{"mutex":"map-435","semaphore":"map-438","*":"any"},"map-444":{"endpoint":"string","bucket":"string","region":"string","insecure":"boolean","addressingStyle":"string","accessKeySecret":"map-130","secretKeySecret":"map-130","sessionTokenSecret":"map-130","caSecret":"map-130","roleARN":"string","useSDKCreds":"boolean","createBucketIfNotPresent":"map-283","encryptionOptions":"map-284","keyFormat":"string","keyPrefix":"string","*":"any"},"map-445":{"bucket":"string","serviceAccountKeySecret":"map-130","keyFormat":"string","*":"any"},"map-446":{"endpoint":"string","container":"string","accountKeySecret":"map-130","useSDKCreds":"boolean","blobNameFormat":"string","*":"any"},"map-447":{"endpoint":"string","bucket":"string","accessKeySecret":"map-130","secretKeySecret":"map-130","securityToken":"string","useSDKCreds":"boolean","createBucketIfNotPresent":"boolean","lifecycleRule":"map-288","keyFormat":"string","*":"any"},"map-448":{"addresses":"list-290","hdfsUser":"string","force":"boolean","dataTransferProtection":"string","krbCCacheSecret":"map-130","krbKeytabSecret":"map-130","krbConfigConfigMap":"map-130","krbUsername":"string","krbRealm":"string","krbServicePrincipalName":"string","pathFormat":"string","*":"any"},"map-449":{"usernameSecret":"map-130","passwordSecret":"map-130","repoURL":"string","keyFormat":"string","*":"any"},"map-450":{"name":"string","configuration":"string","keyFormat":"string","*":"any"},"map-443":{"archiveLogs":"boolean","s3":"map-444","gcs":"map-445","azure":"map-446","oss":"map-447","hdfs":"map-448","artifactory":"map-449","plugin":"map-450","*":"any"},"map-442":{"configMap":"string","key":"string","namespace":"string","default":"boolean","artifactRepository":"map-443","*":"any"},"map-452":{"*":"boolean"},"map-453":{"*":"boolean"},"map-451":{"strategiesProcessed":"map-452","podsRecouped":"map-453","notSpecified":"boolean","*":"any"},"map-454":{"*":"boolean"},"map-402":{"phase":"string","message":"string","startedAt":"time","finishedAt":"time","estimatedDuration":"int64","progress":"string","resourcesDuration":"map-403","conditions":"list-404","outputs":"map-312","nodes":"map-406","compressedNodes":"string","offloadNodeStatusVersion":"string","storedTemplates":"map-414","storedWorkflowTemplateSpec":"map-415","persistentVolumeClaims":"list-433","synchronization":"map-434","artifactRepositoryRef":"map-442","artifactGCStatus":"map-451","taskResultsCompletionStatus":"map-454","*":"any"},"Workflow":{"spec":"map-0","status":"map-402","*":"any"},"WorkflowTemplate":{"spec":"map-0","*":"any"},"ClusterWorkflowTemplate":{"spec":"map-0","*":"any"},"list-456":{"*":"string"},"map-457":{"expression":"string","*":"stray"},"map-455":{"workflowSpec":"map-0","schedules":"list-456","timezone":"string","when":"string","suspend":"boolean","concurrencyPolicy":"string","startingDeadlineSeconds":"int64","catchup":"boolean","successfulJobsHistoryLimit":"int32","failedJobsHistoryLimit":"int32","stopStrategy":"map-457","workflowMetadata":"map-72","*":"stray"},"map-460":{"apiVersion":"string","fieldPath":"string","kind":"string","name":"string","namespace":"string","resourceVersion":"string","uid":"string","*":"any"},"list-459":{"*":"map-460"},"list-461":{"*":"map-405"},"map-458":{"active":"list-459","lastScheduledTime":"time","conditions":"list-461","succeeded":"int64","failed":"int64","phase":"string","*":"any"},"CronWorkflow":{"spec":"map-455","status":"map-458","*":"any"},"map-463":{"selector":"string","*":"stray"},"map-464":{"workflowTemplateRef":"map-371","metadata":"map-72","arguments":"map-125","*":"stray"},"map-462":{"event":"map-463","submit":"map-464","*":"stray"},"WorkflowEventBinding":{"spec":"map-462","*":"any"}}'
    - name: patterns
      expression: "{\"string\":\"^(null|string)\",\"boolean\":\"^(null|bool)\",\"int32\
        \":\"^(null|(int|double)
        (\\\\d{1,9}|[0-1]\\\\d{9}|2[0-0]\\\\d{8}|21[0-3]\\\\d{7}|214[0-6]\\\\d{\
        6}|2147[0-3]\\\\d{5}|21474[0-7]\\\\d{4}|214748[0-2]\\\\d{3}|2147483[0-5]\
        \\\\d{2}|21474836[0-3]\\\\d{1}|214748364[0-6]\\\\d{0}|2147483647|-(\\\\\
        d{1,9}|[0-1]\\\\d{9}|2[0-0]\\\\d{8}|21[0-3]\\\\d{7}|214[0-6]\\\\d{6}|21\
        47[0-3]\\\\d{5}|21474[0-7]\\\\d{4}|214748[0-2]\\\\d{3}|2147483[0-5]\\\\\
        d{2}|21474836[0-3]\\\\d{1}|214748364[0-7]\\\\d{0}|2147483648))$)\",\"in\
        t64\":\"^(null|(int|double)
        -?\\\\d+$)\",\"uint64\":\"^(null|(int|double)
        \\\\d+$)\",\"int-or-string\":\"^(null|string|(int|double)
        (\\\\d{1,9}|[0-1]\\\\d{9}|2[0-0]\\\\d{8}|21[0-3]\\\\d{7}|214[0-6]\\\\d{\
        6}|2147[0-3]\\\\d{5}|21474[0-7]\\\\d{4}|214748[0-2]\\\\d{3}|2147483[0-5]\
        \\\\d{2}|21474836[0-3]\\\\d{1}|214748364[0-6]\\\\d{0}|2147483647|-(\\\\\
        d{1,9}|[0-1]\\\\d{9}|2[0-0]\\\\d{8}|21[0-3]\\\\d{7}|214[0-6]\\\\d{6}|21\
        47[0-3]\\\\d{5}|21474[0-7]\\\\d{4}|214748[0-2]\\\\d{3}|2147483[0-5]\\\\\
        d{2}|21474836[0-3]\\\\d{1}|214748364[0-7]\\\\d{0}|2147483648))$)\",\"qu\
        antity\":\"^(null|int|double|string  *[+-]?((\\\\d+(\\\\.\\\\d*)?|\\\\.\
        \\\\d+)([numkMGTPE]|[KMGTPE]i|[eE][+-]?\\\\d{1,3})?|[numkMGTPE]|[KMGT]i)
        *$)\",\"time\":\"^(null|string
        (\\\\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\\\\d|2[0-8])|(0[13-9]|1[0-2])-(29|\
        30)|(0[13578]|1[02])-31)|(\\\\d\\\\d(0[48]|[2468][048]|[13579][26])|([0\
        2468][048]|[13579][26])00)-02-29)T([01]\\\\d|2[0-3]):[0-5]\\\\d:[0-5]\\\
        \\d(\\\\.\\\\d+)?(Z|[+-]([01]\\\\d|2[0-3]):[0-5]\\\\d)$)\",\"bytes\":\"\
        ^(null|string
        [\\\\r\\\\n]*(([A-Za-z0-9+/][\\\\r\\\\n]*){4})*((([A-Za-z0-9+/][\\\\r\\\
        \\n]*){2}=[\\\\r\\\\n]*|([A-Za-z0-9+/][\\\\r\\\\n]*){3})=[\\\\r\\\\n]*)\
        ?$)\",\"one-key\":\"^(null|map
        1$)\",\"unknown\":\"^$\",\"stray\":request.options.?fieldValidation.orV\
        alue('') == 'Strict' ? \"^$\" : \"\"}"
    - name: complaints
      expression: "{\"any\":\"must be anything\",\"string\":\"must be a string. Put a
        number or a boolean in quotes\",\"boolean\":\"must be true or
        false\",\"int32\":\"must be a whole number of at most 32
        bits\",\"int64\":\"must be a whole number\",\"uint64\":\"must be a whole
        number that is not negative\",\"int-or-string\":\"must be a string, or a
        whole number of at most 32 bits\",\"quantity\":\"must be a quantity such
        as 500m, 2G or 2Gi\",\"time\":\"must be a time such as
        2026-01-31T12:00:00Z\",\"bytes\":\"must be base64
        text\",\"one-key\":\"must be a map with exactly one key, the plugin's
        name\",\"list\":\"expected list\",\"map\":\"must be a
        map\",\"unknown\":\"unknown field\",\"stray\":\"unknown field\"}"
    - name: problems
      expression: "[dyn(object)].map(v0, [request.kind.kind].map(t0, v0.map(k1,
        t0.startsWith('list') || !(variables.types[t0][?k1].orValue('') ==
        'string' && type(v0[k1]) == string), [t0.startsWith('list') ? k1 :
        v0[k1]].map(v1, [variables.types[t0][?(t0.startsWith('list') ? '*' :
        k1)].orValue(variables.types[t0]['*'])].map(t1, type(v1) ==
        (t1.startsWith('list') ? dyn(list) : map) && t1 in variables.types ?
        v1.map(k2, t1.startsWith('list') ||
        !(variables.types[t1][?k2].orValue('') == 'string' && type(v1[k2]) ==
        string || oldObject != null && dyn(oldObject)[?k1][?k2] ==
        optional.of(v1[k2])), [t1.startsWith('list') ? k2 : v1[k2]].map(v2,
        [variables.types[t1][?(t1.startsWith('list') ? '*' :
        k2)].orValue(variables.types[t1]['*'])].map(t2, type(v2) ==
        (t2.startsWith('list') ? dyn(list) : map) && t2 in variables.types ?
        v2.map(k3, t2.startsWith('list') ||
        !(variables.types[t2][?k3].orValue('') == 'string' && type(v2[k3]) ==
        string), [t2.startsWith('list') ? k3 : v2[k3]].map(v3,
        [variables.types[t2][?(t2.startsWith('list') ? '*' :
        k3)].orValue(variables.types[t2]['*'])].map(t3, type(v3) ==
        (t3.startsWith('list') ? dyn(list) : map) && t3 in variables.types ?
        v3.map(k4, t3.startsWith('list') ||
        !(variables.types[t3][?k4].orValue('') == 'string' && type(v3[k4]) ==
        string), [t3.startsWith('list') ? k4 : v3[k4]].map(v4,
        [variables.types[t3][?(t3.startsWith('list') ? '*' :
        k4)].orValue(variables.types[t3]['*'])].map(t4, type(v4) ==
        (t4.startsWith('list') ? dyn(list) : map) && t4 in variables.types ?
        v4.map(k5, t4.startsWith('list') ||
        !(variables.types[t4][?k5].orValue('') == 'string' && type(v4[k5]) ==
        string), [t4.startsWith('list') ? k5 : v4[k5]].map(v5,
        [variables.types[t4][?(t4.startsWith('list') ? '*' :
        k5)].orValue(variables.types[t4]['*'])].map(t5, type(v5) ==
        (t5.startsWith('list') ? dyn(list) : map) && t5 in variables.types ?
        v5.map(k6, t5.startsWith('list') ||
        !(variables.types[t5][?k6].orValue('') == 'string' && type(v5[k6]) ==
        string), [t5.startsWith('list') ? k6 : v5[k6]].map(v6,
        [variables.types[t5][?(t5.startsWith('list') ? '*' :
        k6)].orValue(variables.types[t5]['*'])].map(t6, type(v6) ==
        (t6.startsWith('list') ? dyn(list) : map) && t6 in variables.types ?
        v6.map(k7, t6.startsWith('list') ||
        !(variables.types[t6][?k7].orValue('') == 'string' && type(v6[k7]) ==
        string), [t6.startsWith('list') ? k7 : v6[k7]].map(v7,
        [variables.types[t6][?(t6.startsWith('list') ? '*' :
        k7)].orValue(variables.types[t6]['*'])].map(t7, type(v7) ==
        (t7.startsWith('list') ? dyn(list) : map) && t7 in variables.types ?
        v7.map(k8, t7.startsWith('list') ||
        !(variables.types[t7][?k8].orValue('') == 'string' && type(v7[k8]) ==
        string), [t7.startsWith('list') ? k8 : v7[k8]].map(v8,
        [variables.types[t7][?(t7.startsWith('list') ? '*' :
        k8)].orValue(variables.types[t7]['*'])].map(t8, type(v8) ==
        (t8.startsWith('list') ? dyn(list) : map) && t8 in variables.types ?
        v8.map(k9, t8.startsWith('list') ||
        !(variables.types[t8][?k9].orValue('') == 'string' && type(v8[k9]) ==
        string), [t8.startsWith('list') ? k9 : v8[k9]].map(v9,
        [variables.types[t8][?(t8.startsWith('list') ? '*' :
        k9)].orValue(variables.types[t8]['*'])].map(t9, type(v9) ==
        (t9.startsWith('list') ? dyn(list) : map) && t9 in variables.types ?
        v9.map(k10, t9.startsWith('list') ||
        !(variables.types[t9][?k10].orValue('') == 'string' && type(v9[k10]) ==
        string), [t9.startsWith('list') ? k10 : v9[k10]].map(v10,
        [variables.types[t9][?(t9.startsWith('list') ? '*' :
        k10)].orValue(variables.types[t9]['*'])].map(t10, type(v10) ==
        (t10.startsWith('list') ? dyn(list) : map) && t10 in variables.types ?
        v10.map(k11, t10.startsWith('list') ||
        !(variables.types[t10][?k11].orValue('') == 'string' && type(v10[k11])
        == string), [t10.startsWith('list') ? k11 : v10[k11]].map(v11,
        [variables.types[t10][?(t10.startsWith('list') ? '*' :
        k11)].orValue(variables.types[t10]['*'])].map(t11, type(v11) ==
        (t11.startsWith('list') ? dyn(list) : map) && t11 in variables.types ?
        v11.map(k12, t11.startsWith('list') ||
        !(variables.types[t11][?k12].orValue('') == 'string' && type(v11[k12])
        == string), [t11.startsWith('list') ? k12 : v11[k12]].map(v12,
        [variables.types[t11][?(t11.startsWith('list') ? '*' :
        k12)].orValue(variables.types[t11]['*'])].map(t12, type(v12) ==
        (t12.startsWith('list') ? dyn(list) : map) && t12 in variables.types ?
        v12.map(k13, t12.startsWith('list') ||
        !(variables.types[t12][?k13].orValue('') == 'string' && type(v12[k13])
        == string), [t12.startsWith('list') ? k13 : v12[k13]].map(v13,
        [variables.types[t12][?(t12.startsWith('list') ? '*' :
        k13)].orValue(variables.types[t12]['*'])].map(t13, type(v13) ==
        (t13.startsWith('list') ? dyn(list) : map) && t13 in variables.types ?
        v13.map(k14, t13.startsWith('list') ||
        !(variables.types[t13][?k14].orValue('') == 'string' && type(v13[k14])
        == string), [t13.startsWith('list') ? k14 : v13[k14]].map(v14,
        [variables.types[t13][?(t13.startsWith('list') ? '*' :
        k14)].orValue(variables.types[t13]['*'])].map(t14, type(v14) ==
        (t14.startsWith('list') ? dyn(list) : map) && t14 in variables.types ?
        v14.map(k15, t14.startsWith('list') ||
        !(variables.types[t14][?k15].orValue('') == 'string' && type(v14[k15])
        == string), [t14.startsWith('list') ? k15 : v14[k15]].map(v15,
        [variables.types[t14][?(t14.startsWith('list') ? '*' :
        k15)].orValue(variables.types[t14]['*'])].map(t15, type(v15) ==
        (t15.startsWith('list') ? dyn(list) : map) && t15 in variables.types ?
        v15.map(k16, t15.startsWith('list') ||
        !(variables.types[t15][?k16].orValue('') == 'string' && type(v15[k16])
        == string), [t15.startsWith('list') ? k16 : v15[k16]].map(v16,
        [variables.types[t15][?(t15.startsWith('list') ? '*' :
        k16)].orValue(variables.types[t15]['*'])].map(t16, type(v16) ==
        (t16.startsWith('list') ? dyn(list) : map) && t16 in variables.types ?
        v16.map(k17, t16.startsWith('list') ||
        !(variables.types[t16][?k17].orValue('') == 'string' && type(v16[k17])
        == string), [t16.startsWith('list') ? k17 : v16[k17]].map(v17,
        [variables.types[t16][?(t16.startsWith('list') ? '*' :
        k17)].orValue(variables.types[t16]['*'])].map(t17, type(v17) ==
        (t17.startsWith('list') ? dyn(list) : map) && t17 in variables.types ?
        v17.map(k18, t17.startsWith('list') ||
        !(variables.types[t17][?k18].orValue('') == 'string' && type(v17[k18])
        == string), [t17.startsWith('list') ? k18 : v17[k18]].map(v18,
        [variables.types[t17][?(t17.startsWith('list') ? '*' :
        k18)].orValue(variables.types[t17]['*'])].map(t18, type(v18) ==
        (t18.startsWith('list') ? dyn(list) : map) && t18 in variables.types ?
        v18.map(k19, t18.startsWith('list') ||
        !(variables.types[t18][?k19].orValue('') == 'string' && type(v18[k19])
        == string), [t18.startsWith('list') ? k19 : v18[k19]].map(v19,
        [variables.types[t18][?(t18.startsWith('list') ? '*' :
        k19)].orValue(variables.types[t18]['*'])].map(t19, type(v19) ==
        (t19.startsWith('list') ? dyn(list) : map) && t19 in variables.types ?
        v19.map(k20, t19.startsWith('list') ||
        !(variables.types[t19][?k20].orValue('') == 'string' && type(v19[k20])
        == string), [t19.startsWith('list') ? k20 : v19[k20]].map(v20,
        [variables.types[t19][?(t19.startsWith('list') ? '*' :
        k20)].orValue(variables.types[t19]['*'])].map(t20, type(v20) ==
        (t20.startsWith('list') ? dyn(list) : map) && t20 in variables.types ?
        v20.map(k21, t20.startsWith('list') ||
        !(variables.types[t20][?k21].orValue('') == 'string' && type(v20[k21])
        == string), [t20.startsWith('list') ? k21 : v20[k21]].map(v21,
        [variables.types[t20][?(t20.startsWith('list') ? '*' :
        k21)].orValue(variables.types[t20]['*'])].map(t21, type(v21) ==
        (t21.startsWith('list') ? dyn(list) : map) && t21 in variables.types ?
        v21.map(k22, t21.startsWith('list') ||
        !(variables.types[t21][?k22].orValue('') == 'string' && type(v21[k22])
        == string), [t21.startsWith('list') ? k22 : v21[k22]].map(v22,
        [variables.types[t21][?(t21.startsWith('list') ? '*' :
        k22)].orValue(variables.types[t21]['*'])].map(t22, type(v22) ==
        (t22.startsWith('list') ? dyn(list) : map) && t22 in variables.types ?
        v22.map(k23, t22.startsWith('list') ||
        !(variables.types[t22][?k23].orValue('') == 'string' && type(v22[k23])
        == string), [t22.startsWith('list') ? k23 : v22[k23]].map(v23,
        [variables.types[t22][?(t22.startsWith('list') ? '*' :
        k23)].orValue(variables.types[t22]['*'])].map(t23, type(v23) ==
        (t23.startsWith('list') ? dyn(list) : map) && t23 in variables.types ?
        v23.map(k24, t23.startsWith('list') ||
        !(variables.types[t23][?k24].orValue('') == 'string' && type(v23[k24])
        == string), [t23.startsWith('list') ? k24 : v23[k24]].map(v24,
        [variables.types[t23][?(t23.startsWith('list') ? '*' :
        k24)].orValue(variables.types[t23]['*'])].map(t24, type(v24) ==
        (t24.startsWith('list') ? dyn(list) : map) && t24 in variables.types ?
        v24.map(k25, t24.startsWith('list') ||
        !(variables.types[t24][?k25].orValue('') == 'string' && type(v24[k25])
        == string), [t24.startsWith('list') ? k25 : v24[k25]].map(v25,
        [variables.types[t24][?(t24.startsWith('list') ? '*' :
        k25)].orValue(variables.types[t24]['*'])].map(t25, type(v25) ==
        (t25.startsWith('list') ? dyn(list) : map) && t25 in variables.types ?
        v25.map(k26, t25.startsWith('list') ||
        !(variables.types[t25][?k26].orValue('') == 'string' && type(v25[k26])
        == string), [t25.startsWith('list') ? k26 : v25[k26]].map(v26,
        [variables.types[t25][?(t25.startsWith('list') ? '*' :
        k26)].orValue(variables.types[t25]['*'])].map(t26, type(v26) ==
        (t26.startsWith('list') ? dyn(list) : map) && t26 in variables.types ?
        v26.map(k27, t26.startsWith('list') ||
        !(variables.types[t26][?k27].orValue('') == 'string' && type(v26[k27])
        == string), [t26.startsWith('list') ? k27 : v26[k27]].map(v27,
        [variables.types[t26][?(t26.startsWith('list') ? '*' :
        k27)].orValue(variables.types[t26]['*'])].map(t27, type(v27) ==
        (t27.startsWith('list') ? dyn(list) : map) && t27 in variables.types ?
        v27.map(k28, t27.startsWith('list') ||
        !(variables.types[t27][?k28].orValue('') == 'string' && type(v27[k28])
        == string), [t27.startsWith('list') ? k28 : v27[k28]].map(v28,
        [variables.types[t27][?(t27.startsWith('list') ? '*' :
        k28)].orValue(variables.types[t27]['*'])].map(t28, type(v28) ==
        (t28.startsWith('list') ? dyn(list) : map) && t28 in variables.types ?
        v28.map(k29, t28.startsWith('list') ||
        !(variables.types[t28][?k29].orValue('') == 'string' && type(v28[k29])
        == string), [t28.startsWith('list') ? k29 : v28[k29]].map(v29,
        [variables.types[t28][?(t28.startsWith('list') ? '*' :
        k29)].orValue(variables.types[t28]['*'])].map(t29, type(v29) ==
        (t29.startsWith('list') ? dyn(list) : map) && t29 in variables.types ?
        v29.map(k30, t29.startsWith('list') ||
        !(variables.types[t29][?k30].orValue('') == 'string' && type(v29[k30])
        == string), [t29.startsWith('list') ? k30 : v29[k30]].map(v30,
        [variables.types[t29][?(t29.startsWith('list') ? '*' :
        k30)].orValue(variables.types[t29]['*'])].map(t30, type(v30) ==
        (t30.startsWith('list') ? dyn(list) : map) && t30 in variables.types ?
        v30.map(k31, t30.startsWith('list') ||
        !(variables.types[t30][?k31].orValue('') == 'string' && type(v30[k31])
        == string), [t30.startsWith('list') ? k31 : v30[k31]].map(v31,
        [variables.types[t30][?(t30.startsWith('list') ? '*' :
        k31)].orValue(variables.types[t30]['*'])].map(t31, type(v31) ==
        (t31.startsWith('list') ? dyn(list) : map) && t31 in variables.types ?
        v31.map(k32, t31.startsWith('list') ||
        !(variables.types[t31][?k32].orValue('') == 'string' && type(v31[k32])
        == string), [t31.startsWith('list') ? k32 : v31[k32]].map(v32,
        [variables.types[t31][?(t31.startsWith('list') ? '*' :
        k32)].orValue(variables.types[t31]['*'])].map(t32, type(v32) ==
        (t32.startsWith('list') ? dyn(list) : map) && t32 in variables.types ?
        '' : t32 == 'any' || '%s %s'.format([type(v32), type(v32) == map ?
        dyn(size(v32)) :
        v32]).matches(variables.patterns[?t32].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20],[v20,k21],\
        [v21,k22],[v22,k23],[v23,k24],[v24,k25],[v25,k26],[v26,k27],[v27,k28],[\
        v28,k29],[v29,k30],[v30,k31],[v31,k32]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t32])).join()).join()).join() : t31 == 'any' || '%s
        %s'.format([type(v31), type(v31) == map ? dyn(size(v31)) :
        v31]).matches(variables.patterns[?t31].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20],[v20,k21],\
        [v21,k22],[v22,k23],[v23,k24],[v24,k25],[v25,k26],[v26,k27],[v27,k28],[\
        v28,k29],[v29,k30],[v30,k31]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t31])).join()).join()).join() : t30 == 'any' || '%s
        %s'.format([type(v30), type(v30) == map ? dyn(size(v30)) :
        v30]).matches(variables.patterns[?t30].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20],[v20,k21],\
        [v21,k22],[v22,k23],[v23,k24],[v24,k25],[v25,k26],[v26,k27],[v27,k28],[\
        v28,k29],[v29,k30]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t30])).join()).join()).join() : t29 == 'any' || '%s
        %s'.format([type(v29), type(v29) == map ? dyn(size(v29)) :
        v29]).matches(variables.patterns[?t29].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20],[v20,k21],\
        [v21,k22],[v22,k23],[v23,k24],[v24,k25],[v25,k26],[v26,k27],[v27,k28],[\
        v28,k29]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t29])).join()).join()).join() : t28 == 'any' || '%s
        %s'.format([type(v28), type(v28) == map ? dyn(size(v28)) :
        v28]).matches(variables.patterns[?t28].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20],[v20,k21],\
        [v21,k22],[v22,k23],[v23,k24],[v24,k25],[v25,k26],[v26,k27],[v27,k28]].\
        map(s, type(s[0]) == list ? '[%d]'.format([s[0].indexOf(s[1])]) :
        '.%s'.format([s[1]])).join(), t28])).join()).join()).join() : t27 ==
        'any' || '%s %s'.format([type(v27), type(v27) == map ? dyn(size(v27)) :
        v27]).matches(variables.patterns[?t27].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20],[v20,k21],\
        [v21,k22],[v22,k23],[v23,k24],[v24,k25],[v25,k26],[v26,k27]].map(s,
        type(s[0]) == list ? '[%d]'.format([s[0].indexOf(s[1])]) :
        '.%s'.format([s[1]])).join(), t27])).join()).join()).join() : t26 ==
        'any' || '%s %s'.format([type(v26), type(v26) == map ? dyn(size(v26)) :
        v26]).matches(variables.patterns[?t26].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20],[v20,k21],\
        [v21,k22],[v22,k23],[v23,k24],[v24,k25],[v25,k26]].map(s, type(s[0]) ==
        list ? '[%d]'.format([s[0].indexOf(s[1])]) :
        '.%s'.format([s[1]])).join(), t26])).join()).join()).join() : t25 ==
        'any' || '%s %s'.format([type(v25), type(v25) == map ? dyn(size(v25)) :
        v25]).matches(variables.patterns[?t25].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20],[v20,k21],\
        [v21,k22],[v22,k23],[v23,k24],[v24,k25]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t25])).join()).join()).join() : t24 == 'any' || '%s
        %s'.format([type(v24), type(v24) == map ? dyn(size(v24)) :
        v24]).matches(variables.patterns[?t24].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20],[v20,k21],\
        [v21,k22],[v22,k23],[v23,k24]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t24])).join()).join()).join() : t23 == 'any' || '%s
        %s'.format([type(v23), type(v23) == map ? dyn(size(v23)) :
        v23]).matches(variables.patterns[?t23].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20],[v20,k21],\
        [v21,k22],[v22,k23]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t23])).join()).join()).join() : t22 == 'any' || '%s
        %s'.format([type(v22), type(v22) == map ? dyn(size(v22)) :
        v22]).matches(variables.patterns[?t22].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20],[v20,k21],\
        [v21,k22]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t22])).join()).join()).join() : t21 == 'any' || '%s
        %s'.format([type(v21), type(v21) == map ? dyn(size(v21)) :
        v21]).matches(variables.patterns[?t21].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20],[v20,k21]]\
        .map(s, type(s[0]) == list ? '[%d]'.format([s[0].indexOf(s[1])]) :
        '.%s'.format([s[1]])).join(), t21])).join()).join()).join() : t20 ==
        'any' || '%s %s'.format([type(v20), type(v20) == map ? dyn(size(v20)) :
        v20]).matches(variables.patterns[?t20].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19],[v19,k20]].map(s,
        type(s[0]) == list ? '[%d]'.format([s[0].indexOf(s[1])]) :
        '.%s'.format([s[1]])).join(), t20])).join()).join()).join() : t19 ==
        'any' || '%s %s'.format([type(v19), type(v19) == map ? dyn(size(v19)) :
        v19]).matches(variables.patterns[?t19].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18],[v18,k19]].map(s, type(s[0]) ==
        list ? '[%d]'.format([s[0].indexOf(s[1])]) :
        '.%s'.format([s[1]])).join(), t19])).join()).join()).join() : t18 ==
        'any' || '%s %s'.format([type(v18), type(v18) == map ? dyn(size(v18)) :
        v18]).matches(variables.patterns[?t18].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17],[v17,k18]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t18])).join()).join()).join() : t17 == 'any' || '%s
        %s'.format([type(v17), type(v17) == map ? dyn(size(v17)) :
        v17]).matches(variables.patterns[?t17].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16],[v16,k17]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t17])).join()).join()).join() : t16 == 'any' || '%s
        %s'.format([type(v16), type(v16) == map ? dyn(size(v16)) :
        v16]).matches(variables.patterns[?t16].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15],[v15,k16]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t16])).join()).join()).join() : t15 == 'any' || '%s
        %s'.format([type(v15), type(v15) == map ? dyn(size(v15)) :
        v15]).matches(variables.patterns[?t15].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ,[v14,k15]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t15])).join()).join()).join() : t14 == 'any' || '%s
        %s'.format([type(v14), type(v14) == map ? dyn(size(v14)) :
        v14]).matches(variables.patterns[?t14].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13],[v13,k14]\
        ].map(s, type(s[0]) == list ? '[%d]'.format([s[0].indexOf(s[1])]) :
        '.%s'.format([s[1]])).join(), t14])).join()).join()).join() : t13 ==
        'any' || '%s %s'.format([type(v13), type(v13) == map ? dyn(size(v13)) :
        v13]).matches(variables.patterns[?t13].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12],[v12,k13]].map(s,
        type(s[0]) == list ? '[%d]'.format([s[0].indexOf(s[1])]) :
        '.%s'.format([s[1]])).join(), t13])).join()).join()).join() : t12 ==
        'any' || '%s %s'.format([type(v12), type(v12) == map ? dyn(size(v12)) :
        v12]).matches(variables.patterns[?t12].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11],[v11,k12]].map(s, type(s[0])
        == list ? '[%d]'.format([s[0].indexOf(s[1])]) :
        '.%s'.format([s[1]])).join(), t12])).join()).join()).join() : t11 ==
        'any' || '%s %s'.format([type(v11), type(v11) == map ? dyn(size(v11)) :
        v11]).matches(variables.patterns[?t11].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10],[v10,k11]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t11])).join()).join()).join() : t10 == 'any' || '%s
        %s'.format([type(v10), type(v10) == map ? dyn(size(v10)) :
        v10]).matches(variables.patterns[?t10].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9],[v9,k10]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t10])).join()).join()).join() : t9 == 'any' || '%s %s'.format([type(v9),
        type(v9) == map ? dyn(size(v9)) :
        v9]).matches(variables.patterns[?t9].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8],[v8,k9]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t9])).join()).join()).join() : t8 == 'any' || '%s %s'.format([type(v8),
        type(v8) == map ? dyn(size(v8)) :
        v8]).matches(variables.patterns[?t8].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7],[v7,k8]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t8])).join()).join()).join() : t7 == 'any' || '%s %s'.format([type(v7),
        type(v7) == map ? dyn(size(v7)) :
        v7]).matches(variables.patterns[?t7].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6],[\
        v6,k7]].map(s, type(s[0]) == list ? '[%d]'.format([s[0].indexOf(s[1])])
        : '.%s'.format([s[1]])).join(), t7])).join()).join()).join() : t6 ==
        'any' || '%s %s'.format([type(v6), type(v6) == map ? dyn(size(v6)) :
        v6]).matches(variables.patterns[?t6].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5],[v5,k6]].\
        map(s, type(s[0]) == list ? '[%d]'.format([s[0].indexOf(s[1])]) :
        '.%s'.format([s[1]])).join(), t6])).join()).join()).join() : t5 == 'any'
        || '%s %s'.format([type(v5), type(v5) == map ? dyn(size(v5)) :
        v5]).matches(variables.patterns[?t5].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4],[v4,k5]].map(s,
        type(s[0]) == list ? '[%d]'.format([s[0].indexOf(s[1])]) :
        '.%s'.format([s[1]])).join(), t5])).join()).join()).join() : t4 == 'any'
        || '%s %s'.format([type(v4), type(v4) == map ? dyn(size(v4)) :
        v4]).matches(variables.patterns[?t4].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3],[v3,k4]].map(s, type(s[0])
        == list ? '[%d]'.format([s[0].indexOf(s[1])]) :
        '.%s'.format([s[1]])).join(), t4])).join()).join()).join() : t3 == 'any'
        || '%s %s'.format([type(v3), type(v3) == map ? dyn(size(v3)) :
        v3]).matches(variables.patterns[?t3].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2],[v2,k3]].map(s, type(s[0]) == list
        ? '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t3])).join()).join()).join() : t2 == 'any' || '%s %s'.format([type(v2),
        type(v2) == map ? dyn(size(v2)) :
        v2]).matches(variables.patterns[?t2].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1],[v1,k2]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t2])).join()).join()).join() : t1 == 'any' || '%s %s'.format([type(v1),
        type(v1) == map ? dyn(size(v1)) :
        v1]).matches(variables.patterns[?t1].orValue('^null')) ? '' :
        '%s\\t%s\\n'.format([[[v0,k1]].map(s, type(s[0]) == list ?
        '[%d]'.format([s[0].indexOf(s[1])]) : '.%s'.format([s[1]])).join(),
        t1])).join()).join()).join()).join()).join()"
    - name: lines
      expression: variables.problems.split('\n').map(line, line != '', line.split('\t'))
  validations:
    - expression: variables.problems == ''
      messageExpression: "[0, 1, 2].map(i, i < size(variables.lines),
        variables.lines[i][0].substring(variables.lines[i][1].startsWith('list')
        ? 0 : 1) + ': ' + variables.complaints[variables.lines[i][1] in
        variables.types ? variables.lines[i][1].split('-')[0] :
        variables.lines[i][1]]).join('; ')"
      message: Argo's clients could not decode this object. `tiphys lint` names the
        field.
      reason: Invalid
