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
      expression: '{"list-8":{"*":"string"},"map-7":{"key":"string","operator":"string","values":"list-8","*":"any"},"list-6":{"*":"map-7"},"list-9":{"*":"map-7"},"map-5":{"matchExpressions":"list-6","matchFields":"list-9","*":"any"},"map-4":{"preference":"map-5","weight":"int32","*":"any"},"list-3":{"*":"map-4"},"list-11":{"*":"map-5"},"map-10":{"nodeSelectorTerms":"list-11","*":"any"},"map-2":{"preferredDuringSchedulingIgnoredDuringExecution":"list-3","requiredDuringSchedulingIgnoredDuringExecution":"map-10","*":"any"},"list-19":{"*":"string"},"map-18":{"key":"string","operator":"string","values":"list-19","*":"any"},"list-17":{"*":"map-18"},"map-20":{"*":"string"},"map-16":{"matchExpressions":"list-17","matchLabels":"map-20","*":"any"},"list-21":{"*":"string"},"list-22":{"*":"string"},"list-23":{"*":"string"},"map-15":{"labelSelector":"map-16","matchLabelKeys":"list-21","mismatchLabelKeys":"list-22","namespaceSelector":"map-16","namespaces":"list-23","topologyKey":"string","*":"any"},"map-14":{"podAffinityTerm":"map-15","weight":"int32","*":"any"},"list-13":{"*":"map-14"},"list-24":{"*":"map-15"},"map-12":{"preferredDuringSchedulingIgnoredDuringExecution":"list-13","requiredDuringSchedulingIgnoredDuringExecution":"list-24","*":"any"},"list-26":{"*":"map-14"},"list-27":{"*":"map-15"},"map-25":{"preferredDuringSchedulingIgnoredDuringExecution":"list-26","requiredDuringSchedulingIgnoredDuringExecution":"list-27","*":"any"},"map-1":{"nodeAffinity":"map-2","podAffinity":"map-12","podAntiAffinity":"map-25","*":"any"},"map-28":{"serviceAccountName":"string","*":"stray"},"list-31":{"*":"string"},"map-30":{"hostnames":"list-31","ip":"string","*":"any"},"list-29":{"*":"map-30"},"map-32":{"*":"string"},"map-35":{"name":"string","request":"string","*":"any"},"list-34":{"*":"map-35"},"map-36":{"*":"quantity"},"map-37":{"*":"quantity"},"map-33":{"claims":"list-34","limits":"map-36","requests":"map-37","*":"any"},"map-39":{"name":"string","resourceClaimName":"string","resourceClaimTemplateName":"string","*":"any"},"list-38":{"*":"map-39"},"map-41":{"localhostProfile":"string","type":"string","*":"any"},"map-42":{"level":"string","role":"string","type":"string","user":"string","*":"any"},"map-43":{"localhostProfile":"string","type":"string","*":"any"},"list-44":{"*":"int64"},"map-46":{"name":"string","value":"string","*":"any"},"list-45":{"*":"map-46"},"map-47":{"gmsaCredentialSpec":"string","gmsaCredentialSpecName":"string","hostProcess":"boolean","runAsUserName":"string","*":"any"},"map-40":{"appArmorProfile":"map-41","fsGroup":"int64","fsGroupChangePolicy":"string","runAsGroup":"int64","runAsNonRoot":"boolean","runAsUser":"int64","seLinuxChangePolicy":"string","seLinuxOptions":"map-42","seccompProfile":"map-43","supplementalGroups":"list-44","supplementalGroupsPolicy":"string","sysctls":"list-45","windowsOptions":"map-47","*":"any"},"map-49":{"effect":"string","key":"string","operator":"string","tolerationSeconds":"int64","value":"string","*":"any"},"list-48":{"*":"map-49"},"map-52":{"fsType":"string","partition":"int32","readOnly":"boolean","volumeID":"string","*":"any"},"map-53":{"cachingMode":"string","diskName":"string","diskURI":"string","fsType":"string","kind":"string","readOnly":"boolean","*":"any"},"map-54":{"readOnly":"boolean","secretName":"string","shareName":"string","*":"any"},"list-56":{"*":"string"},"map-57":{"name":"string","*":"any"},"map-55":{"monitors":"list-56","path":"string","readOnly":"boolean","secretFile":"string","secretRef":"map-57","user":"string","*":"any"},"map-58":{"fsType":"string","readOnly":"boolean","secretRef":"map-57","volumeID":"string","*":"any"},"map-61":{"key":"string","mode":"int32","path":"string","*":"any"},"list-60":{"*":"map-61"},"map-59":{"defaultMode":"int32","items":"list-60","name":"string","optional":"boolean","*":"any"},"map-63":{"*":"string"},"map-62":{"driver":"string","fsType":"string","nodePublishSecretRef":"map-57","readOnly":"boolean","volumeAttributes":"map-63","*":"any"},"map-67":{"apiVersion":"string","fieldPath":"string","*":"any"},"map-68":{"containerName":"string","divisor":"quantity","resource":"string","*":"any"},"map-66":{"fieldRef":"map-67","mode":"int32","path":"string","resourceFieldRef":"map-68","*":"any"},"list-65":{"*":"map-66"},"map-64":{"defaultMode":"int32","items":"list-65","*":"any"},"map-69":{"medium":"string","sizeLimit":"quantity","*":"any"},"map-73":{"*":"string"},"list-74":{"*":"string"},"map-75":{"*":"string"},"map-77":{"apiVersion":"string","fieldsType":"string","fieldsV1":"any","manager":"string","operation":"string","subresource":"string","time":"time","*":"any"},"list-76":{"*":"map-77"},"map-79":{"apiVersion":"string","blockOwnerDeletion":"boolean","controller":"boolean","kind":"string","name":"string","uid":"string","*":"any"},"list-78":{"*":"map-79"},"map-72":{"annotations":"map-73","creationTimestamp":"time","deletionGracePeriodSeconds":"int64","deletionTimestamp":"time","finalizers":"list-74","generateName":"string","generation":"int64","labels":"map-75","managedFields":"list-76","name":"string","namespace":"string","ownerReferences":"list-78","resourceVersion":"string","selfLink":"string","uid":"string","*":"any"},"list-81":{"*":"string"},"map-82":{"apiGroup":"string","kind":"string","name":"string","*":"any"},"map-83":{"apiGroup":"string","kind":"string","name":"string","namespace":"string","*":"any"},"map-85":{"*":"quantity"},"map-86":{"*":"quantity"},"map-84":{"limits":"map-85","requests":"map-86","*":"any"},"map-80":{"accessModes":"list-81","dataSource":"map-82","dataSourceRef":"map-83","resources":"map-84","selector":"map-16","storageClassName":"string","volumeAttributesClassName":"string","volumeMode":"string","volumeName":"string","*":"any"},"map-71":{"metadata":"map-72","spec":"map-80","*":"any"},"map-70":{"volumeClaimTemplate":"map-71","*":"any"},"list-88":{"*":"string"},"list-89":{"*":"string"},"map-87":{"fsType":"string","lun":"int32","readOnly":"boolean","targetWWNs":"list-88","wwids":"list-89","*":"any"},"map-91":{"*":"string"},"map-90":{"driver":"string","fsType":"string","options":"map-91","readOnly":"boolean","secretRef":"map-57","*":"any"},"map-92":{"datasetName":"string","datasetUUID":"string","*":"any"},"map-93":{"fsType":"string","partition":"int32","pdName":"string","readOnly":"boolean","*":"any"},"map-94":{"directory":"string","repository":"string","revision":"string","*":"any"},"map-95":{"endpoints":"string","path":"string","readOnly":"boolean","*":"any"},"map-96":{"path":"string","type":"string","*":"any"},"map-97":{"pullPolicy":"string","reference":"string","*":"any"},"list-99":{"*":"string"},"map-98":{"chapAuthDiscovery":"boolean","chapAuthSession":"boolean","fsType":"string","initiatorName":"string","iqn":"string","iscsiInterface":"string","lun":"int32","portals":"list-99","readOnly":"boolean","secretRef":"map-57","targetPortal":"string","*":"any"},"map-100":{"path":"string","readOnly":"boolean","server":"string","*":"any"},"map-101":{"claimName":"string","readOnly":"boolean","*":"any"},"map-102":{"fsType":"string","pdID":"string","*":"any"},"map-103":{"fsType":"string","readOnly":"boolean","volumeID":"string","*":"any"},"map-107":{"labelSelector":"map-16","name":"string","optional":"boolean","path":"string","signerName":"string","*":"any"},"list-109":{"*":"map-61"},"map-108":{"items":"list-109","name":"string","optional":"boolean","*":"any"},"list-111":{"*":"map-66"},"map-110":{"items":"list-111","*":"any"},"map-113":{"*":"string"},"map-112":{"certificateChainPath":"string","credentialBundlePath":"string","keyPath":"string","keyType":"string","maxExpirationSeconds":"int32","signerName":"string","userAnnotations":"map-113","*":"any"},"list-115":{"*":"map-61"},"map-114":{"items":"list-115","name":"string","optional":"boolean","*":"any"},"map-116":{"audience":"string","expirationSeconds":"int64","path":"string","*":"any"},"map-106":{"clusterTrustBundle":"map-107","configMap":"map-108","downwardAPI":"map-110","podCertificate":"map-112","secret":"map-114","serviceAccountToken":"map-116","*":"any"},"list-105":{"*":"map-106"},"map-104":{"defaultMode":"int32","sources":"list-105","*":"any"},"map-117":{"group":"string","readOnly":"boolean","registry":"string","tenant":"string","user":"string","volume":"string","*":"any"},"list-119":{"*":"string"},"map-118":{"fsType":"string","image":"string","keyring":"string","monitors":"list-119","pool":"string","readOnly":"boolean","secretRef":"map-57","user":"string","*":"any"},"map-120":{"fsType":"string","gateway":"string","protectionDomain":"string","readOnly":"boolean","secretRef":"map-57","sslEnabled":"boolean","storageMode":"string","storagePool":"string","system":"string","volumeName":"string","*":"any"},"list-122":{"*":"map-61"},"map-121":{"defaultMode":"int32","items":"list-122","optional":"boolean","secretName":"string","*":"any"},"map-123":{"fsType":"string","readOnly":"boolean","secretRef":"map-57","volumeName":"string","volumeNamespace":"string","*":"any"},"map-124":{"fsType":"string","storagePolicyID":"string","storagePolicyName":"string","volumePath":"string","*":"any"},"map-51":{"awsElasticBlockStore":"map-52","azureDisk":"map-53","azureFile":"map-54","cephfs":"map-55","cinder":"map-58","configMap":"map-59","csi":"map-62","downwardAPI":"map-64","emptyDir":"map-69","ephemeral":"map-70","fc":"map-87","flexVolume":"map-90","flocker":"map-92","gcePersistentDisk":"map-93","gitRepo":"map-94","glusterfs":"map-95","hostPath":"map-96","image":"map-97","iscsi":"map-98","name":"string","nfs":"map-100","persistentVolumeClaim":"map-101","photonPersistentDisk":"map-102","portworxVolume":"map-103","projected":"map-104","quobyte":"map-117","rbd":"map-118","scaleIO":"map-120","secret":"map-121","storageos":"map-123","vsphereVolume":"map-124","*":"any"},"list-50":{"*":"map-51"},"map-129":{"*":"stray"},"map-130":{"key":"string","name":"string","optional":"boolean","*":"any"},"map-128":{"path":"string","jsonPath":"string","jqFilter":"string","event":"string","parameter":"string","expression":"string","supplied":"map-129","configMapKeyRef":"map-130","default":"any","*":"stray"},"list-131":{"*":"any"},"map-127":{"name":"string","value":"any","default":"any","valueFrom":"map-128","globalName":"string","enum":"list-131","description":"any","*":"stray"},"list-126":{"*":"map-127"},"map-135":{"objectLocking":"boolean","*":"stray"},"map-136":{"enableEncryption":"boolean","kmsKeyId":"string","kmsEncryptionContext":"string","serverSideCustomerKeySecret":"map-130","*":"stray"},"map-134":{"endpoint":"string","bucket":"string","region":"string","insecure":"boolean","addressingStyle":"string","accessKeySecret":"map-130","secretKeySecret":"map-130","sessionTokenSecret":"map-130","caSecret":"map-130","roleARN":"string","useSDKCreds":"boolean","createBucketIfNotPresent":"map-135","encryptionOptions":"map-136","key":"string","*":"stray"},"map-137":{"bucket":"string","serviceAccountKeySecret":"map-130","key":"string","*":"stray"},"map-138":{"endpoint":"string","container":"string","accountKeySecret":"map-130","useSDKCreds":"boolean","blob":"string","*":"stray"},"map-140":{"markInfrequentAccessAfterDays":"int32","markDeletionAfterDays":"int32","*":"stray"},"map-139":{"endpoint":"string","bucket":"string","accessKeySecret":"map-130","secretKeySecret":"map-130","securityToken":"string","useSDKCreds":"boolean","createBucketIfNotPresent":"boolean","lifecycleRule":"map-140","key":"string","*":"stray"},"list-142":{"*":"string"},"map-141":{"addresses":"list-142","hdfsUser":"string","force":"boolean","dataTransferProtection":"string","krbCCacheSecret":"map-130","krbKeytabSecret":"map-130","krbConfigConfigMap":"map-130","krbUsername":"string","krbRealm":"string","krbServicePrincipalName":"string","path":"string","*":"stray"},"map-143":{"usernameSecret":"map-130","passwordSecret":"map-130","url":"string","*":"stray"},"list-145":{"*":"string"},"map-144":{"usernameSecret":"map-130","passwordSecret":"map-130","repo":"string","revision":"string","branch":"string","singleBranch":"boolean","depth":"uint64","fetch":"list-145","disableSubmodules":"boolean","sshPrivateKeySecret":"map-130","insecureIgnoreHostKey":"boolean","insecureSkipTLS":"boolean","*":"stray"},"map-148":{"name":"string","value":"string","*":"stray"},"list-147":{"*":"map-148"},"map-150":{"usernameSecret":"map-130","passwordSecret":"map-130","*":"stray"},"map-151":{"clientCertSecret":"map-130","clientKeySecret":"map-130","*":"stray"},"list-153":{"*":"string"},"map-155":{"key":"string","value":"string","*":"stray"},"list-154":{"*":"map-155"},"map-152":{"clientIDSecret":"map-130","clientSecretSecret":"map-130","tokenURLSecret":"map-130","scopes":"list-153","endpointParams":"list-154","*":"stray"},"map-149":{"basicAuth":"map-150","clientCert":"map-151","oauth2":"map-152","*":"stray"},"map-146":{"url":"string","headers":"list-147","auth":"map-149","saveStreamViaFile":"boolean","*":"stray"},"map-156":{"data":"string","*":"stray"},"map-157":{"name":"string","configuration":"string","connectionTimeoutSeconds":"int32","key":"string","*":"stray"},"map-159":{"compressionLevel":"int32","*":"stray"},"map-158":{"tar":"map-159","zip":"map-129","none":"map-129","*":"stray"},"map-162":{"*":"string"},"map-163":{"*":"string"},"map-161":{"annotations":"map-162","labels":"map-163","*":"stray"},"map-160":{"strategy":"string","serviceAccountName":"string","podMetadata":"map-161","*":"stray"},"map-133":{"archiveLogs":"boolean","s3":"map-134","gcs":"map-137","azure":"map-138","oss":"map-139","hdfs":"map-141","artifactory":"map-143","git":"map-144","http":"map-146","raw":"map-156","plugin":"map-157","name":"string","path":"string","mode":"int32","recurseMode":"boolean","from":"string","fromExpression":"string","subPath":"string","optional":"boolean","globalName":"string","archive":"map-158","artifactGC":"map-160","deleted":"boolean","*":"stray"},"list-132":{"*":"map-133"},"map-125":{"parameters":"list-126","artifacts":"list-132","*":"stray"},"map-166":{"*":"string"},"map-167":{"parameters":"list-126","artifacts":"list-132","result":"string","exitCode":"string","*":"stray"},"list-169":{"*":"string"},"list-170":{"*":"string"},"map-174":{"key":"string","name":"string","optional":"boolean","*":"any"},"map-175":{"key":"string","optional":"boolean","path":"string","volumeName":"string","*":"any"},"map-176":{"key":"string","name":"string","optional":"boolean","*":"any"},"map-173":{"configMapKeyRef":"map-174","fieldRef":"map-67","fileKeyRef":"map-175","resourceFieldRef":"map-68","secretKeyRef":"map-176","*":"any"},"map-172":{"name":"string","value":"string","valueFrom":"map-173","*":"any"},"list-171":{"*":"map-172"},"map-179":{"name":"string","optional":"boolean","*":"any"},"map-180":{"name":"string","optional":"boolean","*":"any"},"map-178":{"configMapRef":"map-179","prefix":"string","secretRef":"map-180","*":"any"},"list-177":{"*":"map-178"},"list-184":{"*":"string"},"map-183":{"command":"list-184","*":"any"},"map-187":{"name":"string","value":"string","*":"any"},"list-186":{"*":"map-187"},"map-185":{"host":"string","httpHeaders":"list-186","path":"string","port":"int-or-string","scheme":"string","*":"any"},"map-188":{"seconds":"int64","*":"any"},"map-189":{"host":"string","port":"int-or-string","*":"any"},"map-182":{"exec":"map-183","httpGet":"map-185","sleep":"map-188","tcpSocket":"map-189","*":"any"},"map-181":{"postStart":"map-182","preStop":"map-182","stopSignal":"string","*":"any"},"map-191":{"port":"int32","service":"string","*":"any"},"map-190":{"exec":"map-183","failureThreshold":"int32","grpc":"map-191","httpGet":"map-185","initialDelaySeconds":"int32","periodSeconds":"int32","successThreshold":"int32","tcpSocket":"map-189","terminationGracePeriodSeconds":"int64","timeoutSeconds":"int32","*":"any"},"map-193":{"containerPort":"int32","hostIP":"string","hostPort":"int32","name":"string","protocol":"string","*":"any"},"list-192":{"*":"map-193"},"map-195":{"resourceName":"string","restartPolicy":"string","*":"any"},"list-194":{"*":"map-195"},"list-199":{"*":"int32"},"map-198":{"operator":"string","values":"list-199","*":"any"},"map-197":{"action":"string","exitCodes":"map-198","*":"any"},"list-196":{"*":"map-197"},"list-202":{"*":"string"},"list-203":{"*":"string"},"map-201":{"add":"list-202","drop":"list-203","*":"any"},"map-200":{"allowPrivilegeEscalation":"boolean","appArmorProfile":"map-41","capabilities":"map-201","privileged":"boolean","procMount":"string","readOnlyRootFilesystem":"boolean","runAsGroup":"int64","runAsNonRoot":"boolean","runAsUser":"int64","seLinuxOptions":"map-42","seccompProfile":"map-43","windowsOptions":"map-47","*":"any"},"map-205":{"devicePath":"string","name":"string","*":"any"},"list-204":{"*":"map-205"},"map-207":{"mountPath":"string","mountPropagation":"string","name":"string","readOnly":"boolean","recursiveReadOnly":"string","subPath":"string","subPathExpr":"string","*":"any"},"list-206":{"*":"map-207"},"map-168":{"args":"list-169","command":"list-170","env":"list-171","envFrom":"list-177","image":"string","imagePullPolicy":"string","lifecycle":"map-181","livenessProbe":"map-190","name":"string","ports":"list-192","readinessProbe":"map-190","resizePolicy":"list-194","resources":"map-33","restartPolicy":"string","restartPolicyRules":"list-196","securityContext":"map-200","startupProbe":"map-190","stdin":"boolean","stdinOnce":"boolean","terminationMessagePath":"string","terminationMessagePolicy":"string","tty":"boolean","volumeDevices":"list-204","volumeMounts":"list-206","workingDir":"string","*":"any"},"map-208":{"args":"list-169","command":"list-170","env":"list-171","envFrom":"list-177","image":"string","imagePullPolicy":"string","lifecycle":"map-181","livenessProbe":"map-190","name":"string","ports":"list-192","readinessProbe":"map-190","resizePolicy":"list-194","resources":"map-33","restartPolicy":"string","restartPolicyRules":"list-196","securityContext":"map-200","startupProbe":"map-190","stdin":"boolean","stdinOnce":"boolean","terminationMessagePath":"string","terminationMessagePolicy":"string","tty":"boolean","volumeDevices":"list-204","volumeMounts":"list-206","workingDir":"string","source":"string","*":"any"},"list-212":{"*":"string"},"map-211":{"args":"list-169","command":"list-170","env":"list-171","envFrom":"list-177","image":"string","imagePullPolicy":"string","lifecycle":"map-181","livenessProbe":"map-190","name":"string","ports":"list-192","readinessProbe":"map-190","resizePolicy":"list-194","resources":"map-33","restartPolicy":"string","restartPolicyRules":"list-196","securityContext":"map-200","startupProbe":"map-190","stdin":"boolean","stdinOnce":"boolean","terminationMessagePath":"string","terminationMessagePolicy":"string","tty":"boolean","volumeDevices":"list-204","volumeMounts":"list-206","workingDir":"string","dependencies":"list-212","*":"any"},"list-210":{"*":"map-211"},"list-213":{"*":"map-207"},"map-214":{"retries":"int-or-string","duration":"string","*":"stray"},"map-209":{"containers":"list-210","volumeMounts":"list-213","retryStrategy":"map-214","*":"stray"},"map-216":{"artifactPaths":"map-133","*":"stray"},"map-218":{"expression":"string","*":"stray"},"list-217":{"*":"map-218"},"map-215":{"source":"map-216","transformation":"list-217","*":"stray"},"map-220":{"artifact":"map-133","*":"stray"},"list-221":{"*":"string"},"map-219":{"action":"string","manifest":"string","manifestFrom":"map-220","flags":"list-221","mergeStrategy":"string","setOwnerReference":"boolean","successCondition":"string","failureCondition":"string","*":"stray"},"map-225":{"secretKeyRef":"map-130","*":"stray"},"map-224":{"name":"string","value":"string","valueFrom":"map-225","*":"stray"},"list-223":{"*":"map-224"},"map-226":{"bytes":"bytes","*":"stray"},"map-222":{"url":"string","method":"string","headers":"list-223","body":"string","bodyFrom":"map-226","timeoutSeconds":"int64","successCondition":"string","insecureSkipVerify":"boolean","*":"stray"},"map-227":{"duration":"string","*":"stray"},"map-229":{"args":"list-169","command":"list-170","env":"list-171","envFrom":"list-177","image":"string","imagePullPolicy":"string","lifecycle":"map-181","livenessProbe":"map-190","name":"string","ports":"list-192","readinessProbe":"map-190","resizePolicy":"list-194","resources":"map-33","restartPolicy":"string","restartPolicyRules":"list-196","securityContext":"map-200","startupProbe":"map-190","stdin":"boolean","stdinOnce":"boolean","terminationMessagePath":"string","terminationMessagePolicy":"string","tty":"boolean","volumeDevices":"list-204","volumeMounts":"list-206","workingDir":"string","mirrorVolumeMounts":"boolean","*":"any"},"list-228":{"*":"map-229"},"list-230":{"*":"map-229"},"map-231":{"archiveLogs":"boolean","s3":"map-134","gcs":"map-137","azure":"map-138","oss":"map-139","hdfs":"map-141","artifactory":"map-143","git":"map-144","http":"map-146","raw":"map-156","plugin":"map-157","*":"stray"},"map-233":{"duration":"string","factor":"int-or-string","maxDuration":"string","cap":"string","*":"stray"},"map-234":{"nodeAntiAffinity":"map-129","*":"stray"},"map-232":{"limit":"int-or-string","retryPolicy":"string","expression":"string","backoff":"map-233","affinity":"map-234","*":"stray"},"map-237":{"name":"string","namespace":"string","database":"boolean","*":"stray"},"list-236":{"*":"map-237"},"map-240":{"key":"string","*":"stray"},"map-239":{"configMapKeyRef":"map-130","namespace":"string","database":"map-240","*":"stray"},"list-238":{"*":"map-239"},"map-235":{"mutexes":"list-236","semaphores":"list-238","*":"stray"},"map-243":{"name":"string","*":"any"},"map-242":{"configMap":"map-243","*":"stray"},"map-241":{"key":"string","cache":"map-242","maxAge":"string","*":"stray"},"map-248":{"key":"string","value":"string","*":"stray"},"list-247":{"*":"map-248"},"map-249":{"value":"string","*":"stray"},"map-250":{"value":"string","realtime":"boolean","operation":"string","*":"stray"},"list-252":{"*":"any"},"map-251":{"value":"string","buckets":"list-252","*":"stray"},"map-246":{"name":"string","help":"string","when":"string","labels":"list-247","counter":"map-249","gauge":"map-250","histogram":"map-251","*":"stray"},"list-245":{"*":"map-246"},"map-244":{"prometheus":"list-245","*":"stray"},"map-256":{"name":"string","template":"string","clusterScope":"boolean","*":"stray"},"list-257":{"*":"any"},"map-258":{"count":"int-or-string","start":"int-or-string","end":"int-or-string","format":"string","*":"stray"},"map-259":{"error":"boolean","failed":"boolean","*":"stray"},"map-261":{"template":"string","templateRef":"map-256","arguments":"map-125","expression":"string","*":"stray"},"map-260":{"*":"map-261"},"map-263":{"serviceAccountName":"string","*":"any"},"list-264":{"*":"map-30"},"map-265":{"*":"string"},"list-266":{"*":"map-39"},"list-267":{"*":"map-49"},"list-268":{"*":"map-51"},"map-269":{"*":"string"},"map-274":{"*":"any"},"map-273":{"path":"string","jsonPath":"string","jqFilter":"string","event":"string","parameter":"string","expression":"string","supplied":"map-274","configMapKeyRef":"map-130","default":"any","*":"any"},"list-275":{"*":"any"},"map-272":{"name":"string","value":"any","default":"any","valueFrom":"map-273","globalName":"string","enum":"list-275","description":"any","*":"any"},"list-271":{"*":"map-272"},"map-279":{"objectLocking":"boolean","*":"any"},"map-280":{"enableEncryption":"boolean","kmsKeyId":"string","kmsEncryptionContext":"string","serverSideCustomerKeySecret":"map-130","*":"any"},"map-278":{"endpoint":"string","bucket":"string","region":"string","insecure":"boolean","addressingStyle":"string","accessKeySecret":"map-130","secretKeySecret":"map-130","sessionTokenSecret":"map-130","caSecret":"map-130","roleARN":"string","useSDKCreds":"boolean","createBucketIfNotPresent":"map-279","encryptionOptions":"map-280","key":"string","*":"any"},"map-281":{"bucket":"string","serviceAccountKeySecret":"map-130","key":"string","*":"any"},"map-282":{"endpoint":"string","container":"string","accountKeySecret":"map-130","useSDKCreds":"boolean","blob":"string","*":"any"},"map-284":{"markInfrequentAccessAfterDays":"int32","markDeletionAfterDays":"int32","*":"any"},"map-283":{"endpoint":"string","bucket":"string","accessKeySecret":"map-130","secretKeySecret":"map-130","securityToken":"string","useSDKCreds":"boolean","createBucketIfNotPresent":"boolean","lifecycleRule":"map-284","key":"string","*":"any"},"list-286":{"*":"string"},"map-285":{"addresses":"list-286","hdfsUser":"string","force":"boolean","dataTransferProtection":"string","krbCCacheSecret":"map-130","krbKeytabSecret":"map-130","krbConfigConfigMap":"map-130","krbUsername":"string","krbRealm":"string","krbServicePrincipalName":"string","path":"string","*":"any"},"map-287":{"usernameSecret":"map-130","passwordSecret":"map-130","url":"string","*":"any"},"list-289":{"*":"string"},"map-288":{"usernameSecret":"map-130","passwordSecret":"map-130","repo":"string","revision":"string","branch":"string","singleBranch":"boolean","depth":"uint64","fetch":"list-289","disableSubmodules":"boolean","sshPrivateKeySecret":"map-130","insecureIgnoreHostKey":"boolean","insecureSkipTLS":"boolean","*":"any"},"map-292":{"name":"string","value":"string","*":"any"},"list-291":{"*":"map-292"},"map-294":{"usernameSecret":"map-130","passwordSecret":"map-130","*":"any"},"map-295":{"clientCertSecret":"map-130","clientKeySecret":"map-130","*":"any"},"list-297":{"*":"string"},"map-299":{"key":"string","value":"string","*":"any"},"list-298":{"*":"map-299"},"map-296":{"clientIDSecret":"map-130","clientSecretSecret":"map-130","tokenURLSecret":"map-130","scopes":"list-297","endpointParams":"list-298","*":"any"},"map-293":{"basicAuth":"map-294","clientCert":"map-295","oauth2":"map-296","*":"any"},"map-290":{"url":"string","headers":"list-291","auth":"map-293","saveStreamViaFile":"boolean","*":"any"},"map-300":{"data":"string","*":"any"},"map-301":{"name":"string","configuration":"string","connectionTimeoutSeconds":"int32","key":"string","*":"any"},"map-303":{"compressionLevel":"int32","*":"any"},"map-302":{"tar":"map-303","zip":"map-274","none":"map-274","*":"any"},"map-306":{"*":"string"},"map-307":{"*":"string"},"map-305":{"annotations":"map-306","labels":"map-307","*":"any"},"map-304":{"strategy":"string","serviceAccountName":"string","podMetadata":"map-305","*":"any"},"map-277":{"archiveLogs":"boolean","s3":"map-278","gcs":"map-281","azure":"map-282","oss":"map-283","hdfs":"map-285","artifactory":"map-287","git":"map-288","http":"map-290","raw":"map-300","plugin":"map-301","name":"string","path":"string","mode":"int32","recurseMode":"boolean","from":"string","fromExpression":"string","subPath":"string","optional":"boolean","globalName":"string","archive":"map-302","artifactGC":"map-304","deleted":"boolean","*":"any"},"list-276":{"*":"map-277"},"map-270":{"parameters":"list-271","artifacts":"list-276","*":"any"},"map-308":{"parameters":"list-271","artifacts":"list-276","result":"string","exitCode":"string","*":"any"},"list-310":{"*":"map-211"},"list-311":{"*":"map-207"},"map-312":{"retries":"int-or-string","duration":"string","*":"any"},"map-309":{"containers":"list-310","volumeMounts":"list-311","retryStrategy":"map-312","*":"any"},"map-314":{"artifactPaths":"map-277","*":"any"},"map-316":{"expression":"string","*":"any"},"list-315":{"*":"map-316"},"map-313":{"source":"map-314","transformation":"list-315","*":"any"},"map-318":{"artifact":"map-277","*":"any"},"list-319":{"*":"string"},"map-317":{"action":"string","manifest":"string","manifestFrom":"map-318","flags":"list-319","mergeStrategy":"string","setOwnerReference":"boolean","successCondition":"string","failureCondition":"string","*":"any"},"map-323":{"secretKeyRef":"map-130","*":"any"},"map-322":{"name":"string","value":"string","valueFrom":"map-323","*":"any"},"list-321":{"*":"map-322"},"map-324":{"bytes":"bytes","*":"any"},"map-320":{"url":"string","method":"string","headers":"list-321","body":"string","bodyFrom":"map-324","timeoutSeconds":"int64","successCondition":"string","insecureSkipVerify":"boolean","*":"any"},"map-325":{"duration":"string","*":"any"},"list-326":{"*":"map-229"},"list-327":{"*":"map-229"},"map-328":{"archiveLogs":"boolean","s3":"map-278","gcs":"map-281","azure":"map-282","oss":"map-283","hdfs":"map-285","artifactory":"map-287","git":"map-288","http":"map-290","raw":"map-300","plugin":"map-301","*":"any"},"map-330":{"duration":"string","factor":"int-or-string","maxDuration":"string","cap":"string","*":"any"},"map-331":{"nodeAntiAffinity":"map-274","*":"any"},"map-329":{"limit":"int-or-string","retryPolicy":"string","expression":"string","backoff":"map-330","affinity":"map-331","*":"any"},"map-334":{"name":"string","namespace":"string","database":"boolean","*":"any"},"list-333":{"*":"map-334"},"map-337":{"key":"string","*":"any"},"map-336":{"configMapKeyRef":"map-130","namespace":"string","database":"map-337","*":"any"},"list-335":{"*":"map-336"},"map-332":{"mutexes":"list-333","semaphores":"list-335","*":"any"},"map-339":{"configMap":"map-243","*":"any"},"map-338":{"key":"string","cache":"map-339","maxAge":"string","*":"any"},"map-344":{"key":"string","value":"string","*":"any"},"list-343":{"*":"map-344"},"map-345":{"value":"string","*":"any"},"map-346":{"value":"string","realtime":"boolean","operation":"string","*":"any"},"list-348":{"*":"any"},"map-347":{"value":"string","buckets":"list-348","*":"any"},"map-342":{"name":"string","help":"string","when":"string","labels":"list-343","counter":"map-345","gauge":"map-346","histogram":"map-347","*":"any"},"list-341":{"*":"map-342"},"map-340":{"prometheus":"list-341","*":"any"},"map-352":{"name":"string","template":"string","clusterScope":"boolean","*":"any"},"list-353":{"*":"any"},"map-354":{"count":"int-or-string","start":"int-or-string","end":"int-or-string","format":"string","*":"any"},"map-355":{"error":"boolean","failed":"boolean","*":"any"},"map-357":{"template":"string","templateRef":"map-352","arguments":"map-270","expression":"string","*":"any"},"map-356":{"*":"map-357"},"map-351":{"name":"string","template":"string","templateRef":"map-352","arguments":"map-270","when":"string","withItems":"list-353","withParam":"string","withSequence":"map-354","continueOn":"map-355","onExit":"string","hooks":"map-356","inline":"map-262","*":"unknown"},"list-350":{"*":"map-351"},"list-349":{"*":"list-350"},"list-361":{"*":"string"},"map-360":{"name":"string","template":"string","templateRef":"map-352","arguments":"map-270","when":"string","withItems":"list-353","withParam":"string","withSequence":"map-354","continueOn":"map-355","onExit":"string","hooks":"map-356","inline":"map-262","dependencies":"list-361","depends":"string","*":"any"},"list-359":{"*":"map-360"},"map-358":{"tasks":"list-359","target":"string","failFast":"boolean","*":"any"},"map-262":{"affinity":"map-1","automountServiceAccountToken":"boolean","executor":"map-263","hostAliases":"list-264","nodeSelector":"map-265","podResources":"map-33","podSpecPatch":"string","resourceClaims":"list-266","schedulerName":"string","securityContext":"map-40","serviceAccountName":"string","tolerations":"list-267","volumes":"list-268","name":"string","annotations":"map-269","inputs":"map-270","outputs":"map-308","container":"map-168","script":"map-208","containerSet":"map-309","data":"map-313","resource":"map-317","http":"map-320","plugin":"one-key","suspend":"map-325","metadata":"map-305","daemon":"boolean","initContainers":"list-326","sidecars":"list-327","priorityClassName":"string","archiveLocation":"map-328","activeDeadlineSeconds":"int-or-string","timeout":"string","pendingTimeout":"string","parallelism":"int64","failFast":"boolean","retryStrategy":"map-329","synchronization":"map-332","memoize":"map-338","metrics":"map-340","steps":"list-349","dag":"map-358","*":"any"},"map-255":{"name":"string","template":"string","templateRef":"map-256","arguments":"map-125","when":"string","withItems":"list-257","withParam":"string","withSequence":"map-258","continueOn":"map-259","onExit":"string","hooks":"map-260","inline":"map-262","*":"unknown"},"list-254":{"*":"map-255"},"list-253":{"*":"list-254"},"list-365":{"*":"string"},"map-364":{"name":"string","template":"string","templateRef":"map-256","arguments":"map-125","when":"string","withItems":"list-257","withParam":"string","withSequence":"map-258","continueOn":"map-259","onExit":"string","hooks":"map-260","inline":"map-262","dependencies":"list-365","depends":"string","*":"stray"},"list-363":{"*":"map-364"},"map-362":{"tasks":"list-363","target":"string","failFast":"boolean","*":"stray"},"map-165":{"affinity":"map-1","automountServiceAccountToken":"boolean","executor":"map-28","hostAliases":"list-29","nodeSelector":"map-32","podResources":"map-33","podSpecPatch":"string","resourceClaims":"list-38","schedulerName":"string","securityContext":"map-40","serviceAccountName":"string","tolerations":"list-48","volumes":"list-50","name":"string","annotations":"map-166","inputs":"map-125","outputs":"map-167","container":"map-168","script":"map-208","containerSet":"map-209","data":"map-215","resource":"map-219","http":"map-222","plugin":"one-key","suspend":"map-227","metadata":"map-161","daemon":"boolean","initContainers":"list-228","sidecars":"list-230","priorityClassName":"string","archiveLocation":"map-231","activeDeadlineSeconds":"int-or-string","timeout":"string","pendingTimeout":"string","parallelism":"int64","failFast":"boolean","retryStrategy":"map-232","synchronization":"map-235","memoize":"map-241","metrics":"map-244","steps":"list-253","dag":"map-362","*":"stray"},"list-164":{"*":"map-165"},"map-366":{"name":"string","clusterScope":"boolean","*":"stray"},"map-369":{"expression":"string","*":"stray"},"map-368":{"*":"map-369"},"map-367":{"annotations":"map-162","labels":"map-163","labelsFrom":"map-368","*":"stray"},"map-370":{"*":"map-261"},"map-371":{"maxUnavailable":"int-or-string","minAvailable":"int-or-string","selector":"map-16","unhealthyPodEvictionPolicy":"string","*":"any"},"list-372":{"*":"map-243"},"list-374":{"*":"string"},"map-376":{"name":"string","value":"string","*":"any"},"list-375":{"*":"map-376"},"list-377":{"*":"string"},"map-373":{"nameservers":"list-374","options":"list-375","searches":"list-377","*":"any"},"list-381":{"*":"string"},"map-382":{"*":"string"},"map-383":{"*":"quantity"},"map-384":{"*":"quantity"},"map-386":{"lastProbeTime":"time","lastTransitionTime":"time","message":"string","reason":"string","status":"string","type":"string","*":"any"},"list-385":{"*":"map-386"},"map-387":{"status":"string","targetVolumeAttributesClassName":"string","*":"any"},"map-380":{"accessModes":"list-381","allocatedResourceStatuses":"map-382","allocatedResources":"map-383","capacity":"map-384","conditions":"list-385","currentVolumeAttributesClassName":"string","modifyVolumeStatus":"map-387","phase":"string","*":"any"},"map-379":{"apiVersion":"string","kind":"string","metadata":"map-72","spec":"map-80","status":"map-380","*":"any"},"list-378":{"*":"map-379"},"map-391":{"container":"map-168","automountServiceAccountToken":"boolean","*":"stray"},"map-390":{"sidecar":"map-391","*":"stray"},"map-389":{"metadata":"map-72","spec":"map-390","*":"stray"},"list-388":{"*":"map-389"},"map-392":{"configMap":"string","key":"string","*":"stray"},"map-393":{"strategy":"string","serviceAccountName":"string","podMetadata":"map-161","forceFinalizerRemoval":"boolean","podSpecPatch":"string","*":"stray"},"map-394":{"strategy":"string","labelSelector":"map-16","deleteDelayDuration":"string","*":"stray"},"map-395":{"strategy":"string","*":"stray"},"map-396":{"secondsAfterCompletion":"int32","secondsAfterSuccess":"int32","secondsAfterFailure":"int32","*":"stray"},"map-0":{"affinity":"map-1","automountServiceAccountToken":"boolean","executor":"map-28","hostAliases":"list-29","nodeSelector":"map-32","podResources":"map-33","podSpecPatch":"string","resourceClaims":"list-38","schedulerName":"string","securityContext":"map-40","serviceAccountName":"string","tolerations":"list-48","volumes":"list-50","entrypoint":"string","arguments":"map-125","templates":"list-164","templateDefaults":"map-165","workflowTemplateRef":"map-366","workflowMetadata":"map-367","onExit":"string","hooks":"map-370","suspend":"boolean","shutdown":"string","activeDeadlineSeconds":"int64","parallelism":"int64","priority":"int32","retryStrategy":"map-232","synchronization":"map-235","metrics":"map-244","podMetadata":"map-161","podPriorityClassName":"string","podDisruptionBudget":"map-371","imagePullSecrets":"list-372","hostNetwork":"boolean","dnsPolicy":"string","dnsConfig":"map-373","volumeClaimTemplates":"list-378","executorPlugins":"list-388","archiveLogs":"boolean","artifactRepositoryRef":"map-392","artifactGC":"map-393","podGC":"map-394","volumeClaimGC":"map-395","ttlStrategy":"map-396","*":"stray"},"map-398":{"*":"int64"},"map-400":{"type":"string","status":"string","message":"string","*":"any"},"list-399":{"*":"map-400"},"list-403":{"*":"string"},"list-404":{"*":"string"},"map-405":{"*":"int64"},"map-406":{"hooked":"boolean","retried":"boolean","*":"any"},"map-407":{"hit":"boolean","key":"string","cacheName":"string","*":"any"},"map-408":{"waiting":"string","*":"any"},"map-402":{"id":"string","name":"string","type":"string","displayName":"string","templateName":"string","templateRef":"map-352","templateScope":"string","phase":"string","message":"string","boundaryID":"string","children":"list-403","outboundNodes":"list-404","startedAt":"time","finishedAt":"time","estimatedDuration":"int64","progress":"string","resourcesDuration":"map-405","inputs":"map-270","outputs":"map-308","podIP":"string","hostNodeName":"string","daemoned":"boolean","nodeFlag":"map-406","memoizationStatus":"map-407","synchronizationStatus":"map-408","failedPodRestarts":"int32","restartingPodUID":"string","taskResultSynced":"boolean","*":"any"},"map-401":{"*":"map-402"},"map-409":{"*":"map-262"},"list-411":{"*":"map-262"},"map-412":{"name":"string","clusterScope":"boolean","*":"any"},"map-415":{"expression":"string","*":"any"},"map-414":{"*":"map-415"},"map-413":{"annotations":"map-306","labels":"map-307","labelsFrom":"map-414","*":"any"},"map-416":{"*":"map-357"},"list-417":{"*":"map-243"},"list-418":{"*":"map-379"},"map-422":{"container":"map-168","automountServiceAccountToken":"boolean","*":"any"},"map-421":{"sidecar":"map-422","*":"any"},"map-420":{"metadata":"map-72","spec":"map-421","*":"any"},"list-419":{"*":"map-420"},"map-423":{"configMap":"string","key":"string","*":"any"},"map-424":{"strategy":"string","serviceAccountName":"string","podMetadata":"map-305","forceFinalizerRemoval":"boolean","podSpecPatch":"string","*":"any"},"map-425":{"strategy":"string","labelSelector":"map-16","deleteDelayDuration":"string","*":"any"},"map-426":{"strategy":"string","*":"any"},"map-427":{"secondsAfterCompletion":"int32","secondsAfterSuccess":"int32","secondsAfterFailure":"int32","*":"any"},"map-410":{"affinity":"map-1","automountServiceAccountToken":"boolean","executor":"map-263","hostAliases":"list-264","nodeSelector":"map-265","podResources":"map-33","podSpecPatch":"string","resourceClaims":"list-266","schedulerName":"string","securityContext":"map-40","serviceAccountName":"string","tolerations":"list-267","volumes":"list-268","entrypoint":"string","arguments":"map-270","templates":"list-411","templateDefaults":"map-262","workflowTemplateRef":"map-412","workflowMetadata":"map-413","onExit":"string","hooks":"map-416","suspend":"boolean","shutdown":"string","activeDeadlineSeconds":"int64","parallelism":"int64","priority":"int32","retryStrategy":"map-329","synchronization":"map-332","metrics":"map-340","podMetadata":"map-305","podPriorityClassName":"string","podDisruptionBudget":"map-371","imagePullSecrets":"list-417","hostNetwork":"boolean","dnsPolicy":"string","dnsConfig":"map-373","volumeClaimTemplates":"list-418","executorPlugins":"list-419","archiveLogs":"boolean","artifactRepositoryRef":"map-423","artifactGC":"map-424","podGC":"map-425","volumeClaimGC":"map-426","ttlStrategy":"map-427","*":"any"},"list-428":{"*":"map-51"},"map-432":{"mutex":"string","holder":"string","*":"any"},"list-431":{"*":"map-432"},"map-430":{"holding":"list-431","waiting":"list-431","*":"any"},"list-436":{"*":"string"},"map-435":{"semaphore":"string","holders":"list-436","*":"any"},"list-434":{"*":"map-435"},"map-433":{"holding":"list-434","waiting":"list-434","*":"any"},"map-429":{"mutex":"map-430","semaphore":"map-433","*":"any"},"map-439":{"endpoint":"string","bucket":"string","region":"string","insecure":"boolean","addressingStyle":"string","accessKeySecret":"map-130","secretKeySecret":"map-130","sessionTokenSecret":"map-130","caSecret":"map-130","roleARN":"string","useSDKCreds":"boolean","createBucketIfNotPresent":"map-279","encryptionOptions":"map-280","keyFormat":"string","keyPrefix":"string","*":"any"},"map-440":{"bucket":"string","serviceAccountKeySecret":"map-130","keyFormat":"string","*":"any"},"map-441":{"endpoint":"string","container":"string","accountKeySecret":"map-130","useSDKCreds":"boolean","blobNameFormat":"string","*":"any"},"map-442":{"endpoint":"string","bucket":"string","accessKeySecret":"map-130","secretKeySecret":"map-130","securityToken":"string","useSDKCreds":"boolean","createBucketIfNotPresent":"boolean","lifecycleRule":"map-284","keyFormat":"string","*":"any"},"map-443":{"addresses":"list-286","hdfsUser":"string","force":"boolean","dataTransferProtection":"string","krbCCacheSecret":"map-130","krbKeytabSecret":"map-130","krbConfigConfigMap":"map-130","krbUsername":"string","krbRealm":"string","krbServicePrincipalName":"string","pathFormat":"string","*":"any"},"map-444":{"usernameSecret":"map-130","passwordSecret":"map-130","repoURL":"string","keyFormat":"string","*":"any"},"map-445":{"name":"string","configuration":"string","keyFormat":"string","*":"any"},"map-438":{"archiveLogs":"boolean","s3":"map-439","gcs":"map-440","azure":"map-441","oss":"map-442","hdfs":"map-443","artifactory":"map-444","plugin":"map-445","*":"any"},"map-437":{"configMap":"string","key":"string","namespace":"string","default":"boolean","artifactRepository":"map-438","*":"any"},"map-447":{"*":"boolean"},"map-448":{"*":"boolean"},"map-446":{"strategiesProcessed":"map-447","podsRecouped":"map-448","notSpecified":"boolean","*":"any"},"map-449":{"*":"boolean"},"map-397":{"phase":"string","message":"string","startedAt":"time","finishedAt":"time","estimatedDuration":"int64","progress":"string","resourcesDuration":"map-398","conditions":"list-399","outputs":"map-308","nodes":"map-401","compressedNodes":"string","offloadNodeStatusVersion":"string","storedTemplates":"map-409","storedWorkflowTemplateSpec":"map-410","persistentVolumeClaims":"list-428","synchronization":"map-429","artifactRepositoryRef":"map-437","artifactGCStatus":"map-446","taskResultsCompletionStatus":"map-449","*":"any"},"Workflow":{"spec":"map-0","status":"map-397","*":"any"},"WorkflowTemplate":{"spec":"map-0","*":"any"},"ClusterWorkflowTemplate":{"spec":"map-0","*":"any"},"list-451":{"*":"string"},"map-452":{"expression":"string","*":"stray"},"map-450":{"workflowSpec":"map-0","schedules":"list-451","timezone":"string","when":"string","suspend":"boolean","concurrencyPolicy":"string","startingDeadlineSeconds":"int64","successfulJobsHistoryLimit":"int32","failedJobsHistoryLimit":"int32","stopStrategy":"map-452","workflowMetadata":"map-72","*":"stray"},"map-455":{"apiVersion":"string","fieldPath":"string","kind":"string","name":"string","namespace":"string","resourceVersion":"string","uid":"string","*":"any"},"list-454":{"*":"map-455"},"list-456":{"*":"map-400"},"map-453":{"active":"list-454","lastScheduledTime":"time","conditions":"list-456","succeeded":"int64","failed":"int64","phase":"string","*":"any"},"CronWorkflow":{"spec":"map-450","status":"map-453","*":"any"},"map-458":{"selector":"string","*":"stray"},"map-459":{"workflowTemplateRef":"map-366","metadata":"map-72","arguments":"map-125","*":"stray"},"map-457":{"event":"map-458","submit":"map-459","*":"stray"},"WorkflowEventBinding":{"spec":"map-457","*":"any"}}'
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
