apiVersion: builtin
kind: PatchTransformer
metadata: {name: backup}
patch: |
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: backup, namespace: cuarenta}
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            restartPolicy: Never
            terminationGracePeriodSeconds: 30
            securityContext: {fsGroup: 10001, fsGroupChangePolicy: OnRootMismatch}
            containers:
              - name: main
                workingDir: /backups
                # The command won't replace a backup with one of an empty or damaged deployment.
                # Each is therefore written over the latest, so that none such pushes out a good one.
                command:
                  - sh
                  - -ec
                  - |
                    cuarenta backup latest.backup
                    ln latest.backup "$(date -u +%Y-%m-%dT%H%M%SZ).backup"
                    ls -r ./*Z.backup | sed "1,${KEEP}d" | xargs -r rm
                env:
                  - {name: KEEP, value: "14"}
                volumeMounts:
                  - {name: backups, mountPath: /backups}
            volumes:
              - name: backups
                persistentVolumeClaim: {claimName: backups}
---
apiVersion: builtin
kind: PatchTransformer
metadata: {name: backups}
patch: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: backups, namespace: cuarenta}
  spec:
    template:
      spec:
        containers:
          - name: main
            env: null
            envFrom: null
            volumeMounts:
              - {name: backups, mountPath: /backups, readOnly: true}
        volumes:
          - name: backups
            persistentVolumeClaim: {claimName: backups}
